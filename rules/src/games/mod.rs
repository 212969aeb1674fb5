//! One module and one catalogue entry per game.

mod alien_checkers;
mod colonization;
mod cornerport;
mod martian;
mod neutron;
mod ninzeem;
mod nuclear;
mod sandkings;
mod superial;
mod superpawn;

use std::rc::Rc;

use crate::dyn_position::{self, DynPosition, Game};
use crate::error::Error;
use crate::game::{GameInfo, Options};

pub(crate) struct CatalogueEntry {
    pub info: &'static GameInfo,
    pub create_position: fn(&Options) -> Result<Rc<dyn DynPosition>, Error>,
}

impl CatalogueEntry {
    const fn for_game<G: Game>() -> Self {
        Self { info: G::INFO, create_position: dyn_position::start_game::<G> }
    }
}

#[rustfmt::skip]
pub(crate) const CATALOGUE_ENTRIES: &[CatalogueEntry] = &[
    CatalogueEntry::for_game::<superial::Superial>(),
    CatalogueEntry::for_game::<martian::Martian>(),
    CatalogueEntry::for_game::<alien_checkers::AlienCheckers>(),
    CatalogueEntry::for_game::<ninzeem::Ninzeem>(),
    CatalogueEntry::for_game::<nuclear::Nuclear>(),
    CatalogueEntry::for_game::<sandkings::Sandkings>(),
    CatalogueEntry::for_game::<superpawn::SuperPawn>(),
    CatalogueEntry::for_game::<neutron::Neutron>(),
    CatalogueEntry::for_game::<colonization::Colonization>(),
    CatalogueEntry::for_game::<cornerport::Cornerport>(),
];
