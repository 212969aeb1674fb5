//! The bundled model games and courses.

use xenoboard_client::analysis::{Study, StudyLoader};
use xenoboard_rules::{Bot, GameInfo, Level, Record, Seat, catalogue};

use crate::support::read_game_file;

fn load_chapters(game: &GameInfo) -> Vec<Study> {
    let text = read_game_file(game, "studies.txt");
    let load_study = |record: Result<Record, _>| {
        let (study, errors) = StudyLoader::new(record.unwrap()).unwrap().finish();
        assert_eq!(errors, [], "{}", game.id);
        study
    };
    Record::read_all(&text).map(load_study).collect()
}

#[test]
fn each_game_has_a_finished_model_game_and_every_chapter_has_an_attribution() {
    for game in catalogue::games() {
        let mut chapters = load_chapters(game);
        for study in &chapters {
            assert!(
                study.tag("Event").is_some()
                    && study.annotation().text.contains("are ours, and come from computer play"),
                "{}",
                game.id
            );
        }
        let model_game = &mut chapters[0];
        model_game.move_cursor_by(isize::MAX);
        assert!(model_game.session().outcome().is_some(), "{}", game.id);
        assert!(model_game.outline().iter().any(|item| item.depth > 0), "{}", game.id);
    }
}

/// A model game's NAGs come from the engine. A course's are authored, so they are verified.
#[test]
fn engine_evaluation_matches_each_course_nag() {
    let mut nag_count = 0;
    for mut study in catalogue::games().flat_map(|game| load_chapters(game).into_iter().skip(1)) {
        for outline_index in 0..study.outline().len() {
            study.go_to_index(outline_index);
            let Some(nag) = study.current_node().glyphs.first() else { continue };
            let (session, bot) = (study.session(), Bot::new(Level::new(4).unwrap(), 0, &|| 0.0));
            let evaluation = session
                .analyser()
                .review_turn(session.moves().len() - 1, Seat::default(), &bot)
                .unwrap();
            assert_eq!(
                evaluation.is_accurate(),
                *nag == 1,
                "{}: {evaluation:?}",
                study.current_node().token
            );
            nag_count += 1;
        }
    }
    assert!(nag_count >= 6);
}
