//! The page shows a file only if it passes the renderer's validation.

use xenoboard_render::Markup;
use xenoboard_rules::catalogue;

#[test]
fn every_sprite_sheet_and_rules_page_passes_validation() {
    for game in catalogue::games() {
        let files = xenoboard_sitegen::generate_files(game).unwrap();
        let get_file_text = |path: String| &files.iter().find(|file| file.0 == path).unwrap().1;
        for sheet in game.sprite_sheets {
            Markup::from_svg(get_file_text(format!("art/{sheet}.svg"))).unwrap();
        }
        let (_, article) =
            get_file_text(format!("rules/{}.html", game.id)).split_once("<article>").unwrap();
        let (article, _) = article.split_once("</article>").unwrap();
        Markup::from_html(&article.replace("href=\"../", "href=\"")).unwrap();
    }
}
