//! Generic components, independent of any store or page.

mod attributes;
mod button;
mod copy;
mod effect;
mod fields;
pub mod focus;
mod keyed_list;
mod keys;
mod lazy;
pub mod menu;
mod message;
mod modal;
pub mod press_guard;
mod select;
pub mod settings;
pub mod sprites;
mod svg;
mod text;
pub mod toast;

pub use attributes::{create_conditional_class, create_dynamic_attribute};
pub use button::{Button, IconButton, Link, PressHandler, ToolbarButton};
pub use copy::CopyButton;
pub use effect::create_boxed_effect;
pub use fields::{FileButton, select_all_text};
pub use keyed_list::KeyedList;
pub use keys::number_duplicates;
pub use lazy::{FetchedView, LazyView};
pub use message::{Alert, OptionalAlert, StatusMessage};
pub use modal::{Modal, close_modal};
pub use select::{ReactiveSelect, Select};
pub use svg::{
    FigureIcon, Icon, InlineSvg, ReactiveSvg, build_theme, draw_figure_svg, provide_theme,
    use_theme,
};
pub use text::create_text_memo;
