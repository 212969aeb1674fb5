use xenoboard_config::route::{is_route_url, replace_parameter};
use xenoboard_config::{GamePage, Route};

fn parse_route(url: &str) -> Route {
    Route::parse(url).unwrap_or_else(|error| panic!("{url}: {error}"))
}

fn create_route(page: GamePage) -> Route {
    Route::for_game(page, "superial")
}

#[test]
fn every_documented_route_round_trips() {
    use GamePage::*;
    for (url, expected) in [
        ("#/", Route::Home),
        ("#/saved", Route::SavedGames),
        ("#/import", Route::Import),
        ("#/relays", Route::Relays),
        ("#/studio", Route::Studio(String::new())),
        ("#/studio/embed", Route::Studio("embed".into())),
        ("#/play/superial", create_route(Play)),
        ("#/new/superial", create_route(NewGame)),
        ("#/edit/superial", create_route(Editor)),
        ("#/invite/superial", create_route(Invite)),
        ("#/lab/superial", create_route(Lab)),
        ("#/learn/superial", create_route(Lesson)),
        ("#/variant/court", Route::for_game(Variant, "court")),
        ("#/analyse/superial", create_route(Analysis)),
        ("#/analyse/superial?chapter=2", create_route(Analysis).with_parameter("chapter", "2")),
        ("#/analyse/superial/k3", create_route(SavedAnalysis("k3".into()))),
        ("#/puzzles/superial", create_route(DailyPuzzle)),
        ("#/puzzles/superial/12", create_route(Puzzle("12".into()))),
        ("#/puzzles/superial/Ab_c-De", create_route(Puzzle("Ab_c-De".into()))),
        ("#/game/superial/k3", create_route(SavedGame("k3".into()))),
        ("#/game/superial/k3?review", create_route(SavedGame("k3".into())).with_review()),
        ("#/link/superial/Ab_c", create_route(Link("Ab_c".into()))),
        ("#/room/superial/Ab?seat=Cd", create_route(Room("Ab".into())).with_options("seat=Cd")),
        ("#/embed/", Route::for_game(Embed, "")),
        (
            "#/embed/superial?seats=human,bot1&throws=1",
            create_route(Embed).with_parameter("seats", "human,bot1").with_options("throws=1"),
        ),
    ] {
        assert_eq!(parse_route(url), expected);
        assert_eq!(expected.to_string(), url);
    }
}

#[test]
fn each_parameter_has_its_own_encoding() {
    for (key, value, expected_query) in [
        ("position", "turn=2 a1=K+ hand=a,b/é", "position=turn=2+a1=K%2B+hand=a%2Cb%2F%C3%A9"),
        ("position", "", "position="),
        ("back", "#/game/superial/k3", "back=%23%2Fgame%2Fsuperial%2Fk3"),
        ("name", "50% & #1", "name=50%25+%26+%231"),
    ] {
        let route = create_route(GamePage::Play).with_parameter(key, value);
        assert_eq!(route.to_url(), format!("#/play/superial?{expected_query}"));
        assert_eq!(parse_route(&route.to_url()), route);
    }
}

#[test]
fn a_time_control_is_written_with_a_plus_and_read_with_a_space() {
    let url = create_route(GamePage::Play).with_options("time=10+5").to_url();
    assert_eq!(url, "#/play/superial?time=10+5");
    assert_eq!(parse_route(&url).get_parameter("time"), Some("10 5"));
}

#[test]
fn parsing_normalises_slashes_keys_and_whitespace() {
    assert_eq!(parse_route(""), Route::Home);
    assert_eq!(parse_route("#/?x=1"), Route::Home);
    let route = parse_route("#play//superi%61l/?&+Board+=%207x9+&&flag");
    assert_eq!(route.to_url(), "#/play/superial?board=7x9&flag=");
    assert_eq!(route.without_query(), create_route(GamePage::Play));
}

#[test]
fn a_malformed_escape_leaves_its_component_undecoded() {
    for value in ["%", "a+%4", "%zz", "%+1", "%FF", "%C3", "%ED%A0%80", "%é"] {
        let route = parse_route(&format!("#/play/superial?a={value}&b=%c3%a9"));
        assert_eq!((route.get_parameter("a"), route.get_parameter("b")), (Some(value), Some("é")));
    }
}

#[test]
fn an_unknown_path_is_an_error_that_quotes_it() {
    for path in [
        "/nowhere",
        "/play",
        "/Play/superial",
        "/play/superial/1",
        "/game/superial",
        "/analyse",
        "/learn",
        "/invite",
        "/saved/1",
        "/relays/1",
        "/puzzles/superial/1/2",
    ] {
        let error = Route::parse(&format!("#{path}/?a=1")).expect_err(path);
        let expected = format!("there is no page at {}", xenoboard_rules::quote_input(path));
        assert_eq!(error.to_string(), expected);
    }
}

#[test]
fn malformed_embeds_links_and_rooms_reach_their_pages() {
    for (url, page, game) in [
        ("#/embed", GamePage::Embed, ""),
        ("#/embed/a/b", GamePage::Embed, "a/b"),
        ("#/link", GamePage::Link(String::new()), ""),
        ("#/link/a", GamePage::Link(String::new()), "a"),
        ("#/link/a/b/c", GamePage::Link("b".into()), "a"),
        ("#/room", GamePage::Room(String::new()), ""),
        ("#/room/a/b/c", GamePage::Room("bc".into()), "a"),
    ] {
        assert_eq!(parse_route(url), Route::for_game(page, game));
    }
}

#[test]
fn replacing_a_parameter_preserves_the_others() {
    assert_eq!(replace_parameter("#/lab/duel", "versus", ""), "#/lab/duel?versus=");
    assert_eq!(
        replace_parameter("#/lab/duel?seats=bot1&name=A%20b", "seats", "bot1,bot2"),
        "#/lab/duel?name=A%20b&seats=bot1%2Cbot2"
    );
}

#[test]
fn anchors_and_other_documents_are_not_routes() {
    assert_eq!(["#/", "#top", "rules/superial.html"].map(is_route_url), [true, false, false]);
}
