//! The bindings that package/game.js wraps. Structured results are passed as JSON.

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use xenoboard_rules::presentation::{SeatPanel, Tray, TrayItem, Viewer};
use xenoboard_rules::{Bot, Level, Record, Seat, Session, Turn};

#[wasm_bindgen]
pub fn list_games() -> String {
    xenoboard_protocol::catalogue::serialise_catalogue()
}

#[wasm_bindgen]
pub struct GameSession(Session);

#[wasm_bindgen]
impl GameSession {
    pub fn start(
        game: &str,
        options: &str,
        position: Option<String>,
    ) -> Result<GameSession, JsError> {
        Ok(Self(Session::from_parts(game, options, position.as_deref(), None)?))
    }

    pub fn from_record(record: &str) -> Result<GameSession, JsError> {
        Ok(Self(Record::read(record)?.replay()?))
    }

    /// Plays chance moves until a seat is to move or the game is over.
    pub fn roll(&mut self, seed: f64) {
        self.0.set_seed(seed as u64);
        while self.0.roll().is_some() {}
    }

    pub fn play(&mut self, token: &str) -> Result<(), JsError> {
        Ok(self.0.play(token)?)
    }

    pub fn legal_moves(&self) -> Result<Vec<String>, JsError> {
        Ok(self.0.legal_moves()?)
    }

    pub fn record(&self) -> String {
        self.0.record().to_string()
    }

    pub fn find_bot_move(&self, level: u8, seed: f64) -> Result<String, JsError> {
        let level = Level::new(level).ok_or_else(|| JsError::new("a level is from 1 to 5"))?;
        let plan = self.0.plan(&Bot::new(level, seed as u64, &js_sys::Date::now));
        plan.into_iter().next().ok_or_else(|| match self.0.turn() {
            Turn::Chance => JsError::new("no bot can move: it is chance's turn"),
            _ => JsError::new("no bot can move: the game is over"),
        })
    }

    pub fn status_json(&self) -> String {
        let session = &self.0;
        let turn = match session.turn() {
            Turn::Seat(seat) => json!(seat.number()),
            Turn::Chance => json!("chance"),
            Turn::Over(_) => Value::Null,
        };
        let result = session.outcome().map(|outcome| {
            let winners = Value::from_iter(outcome.winners().map(Seat::number));
            json!({ "winners": winners, "reason": outcome.reason(), "explanation": outcome.explanation() })
        });
        json!({ "id": session.game().id, "seats": session.seats(), "turn": turn, "result": result })
            .to_string()
    }

    /// A `View`, as package/index.d.ts declares it. Seat 0 is a spectator.
    pub fn view_json(&self, seat: usize) -> String {
        let session = &self.0;
        let viewer = match session.outcome() {
            Some(_) => Viewer::All,
            None => Seat::numbered(seat).map_or(Viewer::Public, Viewer::Seat),
        };
        let snapshot = session.view().snapshot(session.view().step_count());
        let (layout, scene) = (snapshot.build_layout(), snapshot.build_scene(viewer));
        let get_cell_name = |cell| layout.cell(cell).name.clone();
        let pieces =
            scene.pieces.iter().map(|(cell, piece)| (get_cell_name(*cell), piece.name.clone()));
        let notes = scene
            .cell_notes
            .iter()
            .map(|(cell, note)| json!({ "cell": get_cell_name(*cell), "note": note }));
        let moves = session.view().list_moves_from(0, viewer).into_iter();
        let moves =
            moves.map(|listed_move| json!({ "seat": listed_move.seat.map(Seat::number), "move": listed_move.token }));
        json!({
            "cells": Value::from_iter(layout.cells.iter().map(|cell| cell.name.clone())),
            "pieces": Value::from_iter(pieces),
            "notes": Value::from_iter(notes),
            "seats": Value::from_iter(scene.seats.iter().map(serialise_seat_panel)),
            "trays": Value::from_iter(scene.trays.iter().map(serialise_tray)),
            "notice": scene.notice,
            "moves": Value::from_iter(moves),
        })
        .to_string()
    }
}

fn serialise_seat_panel(panel: &SeatPanel) -> Value {
    let counters = panel
        .counters
        .iter()
        .map(|counter| json!({ "label": counter.label, "value": counter.value }));
    json!({
        "name": panel.name,
        "isOut": panel.is_eliminated,
        "counters": Value::from_iter(counters),
        "items": Value::from_iter(panel.items.iter().map(serialise_tray_item)),
        "secret": panel.secret.as_ref().and_then(|secret| secret.item.as_ref()).map(serialise_tray_item),
    })
}

fn serialise_tray(tray: &Tray) -> Value {
    json!({ "label": tray.label, "items": Value::from_iter(tray.items.iter().map(serialise_tray_item)) })
}

fn serialise_tray_item(item: &TrayItem) -> Value {
    json!({ "name": item.piece.name, "about": item.piece.description, "detail": item.detail, "count": item.count })
}
