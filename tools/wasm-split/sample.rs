//! A small site with two chunks, which tests/e2e/api/wasm-split.spec.js compiles, splits and runs.
//! Each `cfg` selects an error case or a code change to test.

#![no_std]

use core::hint::black_box;
use core::sync::atomic::{AtomicU32, Ordering};

mod platform {
    pub mod chunks {
        pub trait LazyChunk {
            fn run(input: u32) -> u32;
        }

        pub fn enter_split_point<P: LazyChunk>(input: u32) -> u32 {
            #[cfg(not(merged))]
            core::hint::black_box(core::any::type_name::<P>());
            P::run(input)
        }
    }
}

use platform::chunks::{LazyChunk, enter_split_point};

static CALL_COUNT: AtomicU32 = AtomicU32::new(0);

/// The main module and both chunks call it, and it changes the main module's memory.
#[inline(never)]
fn read_byte(text: &str, index: u32) -> u32 {
    CALL_COUNT.fetch_add(1, Ordering::Relaxed);
    black_box(text).bytes().nth(index as usize).map_or(0, u32::from)
}

/// Both chunks call it indirectly, and the main module never does.
fn read_shared_byte(index: u32) -> u32 {
    read_byte("text of both parts", index)
}

struct Share;

impl LazyChunk for Share {
    fn run(input: u32) -> u32 {
        read_byte("text of Share", input) + black_box(read_shared_byte as fn(u32) -> u32)(input)
    }
}

mod pages {
    pub struct MyGames;
    pub struct Share;
}

#[cfg(not(same_name))]
type SecondChunk = pages::MyGames;
#[cfg(same_name)]
type SecondChunk = pages::Share;

impl LazyChunk for SecondChunk {
    fn run(input: u32) -> u32 {
        if cfg!(any(merged, same_code)) {
            return Share::run(input);
        }
        read_byte("text of MyGames", input) * black_box(read_shared_byte as fn(u32) -> u32)(input)
    }
}

#[unsafe(no_mangle)]
extern "C" fn share(input: u32) -> u32 {
    black_box(enter_split_point::<Share> as fn(u32) -> u32)(input)
}

#[unsafe(no_mangle)]
extern "C" fn mygames(input: u32) -> u32 {
    black_box(enter_split_point::<SecondChunk> as fn(u32) -> u32)(input)
}

#[unsafe(no_mangle)]
extern "C" fn front(input: u32) -> u32 {
    read_byte("text of the main module", input) + CALL_COUNT.load(Ordering::Relaxed)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
