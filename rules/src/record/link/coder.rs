//! A base-62 arithmetic coder with an adaptive context model.
//!
//! Every number here is part of version 1 of the link format, and must never change.

pub const BASE: u64 = 62;
/// How many digits the coder works on at once.
const WINDOW_DIGITS: usize = 6;
const MAX_RANGE: u64 = BASE.pow(WINDOW_DIGITS as u32);
const PROBABILITY_SCALE: u32 = 1 << 16;
const TABLE_BITS: u32 = 17;

/// The text that the model is trained on before coding starts.
const PRIMER: &[u8] = b"Game\xffOptions\xffplayers=2 limits=off\xffPosition\xffturn=1 a1=1 b2=2 \
    \xffRevision\xff1\xffc3-d4 e5xf6 g7-h8 ";

/// From the lowest order to the highest: a mask of the last bytes, a mask of their classes, and the
/// number of observations that weigh as much as the lower orders' prediction.
const CONTEXTS: [(u32, u32, u32); 5] =
    [(0, 0, 1), (0, 0xff, 1), (0, 0xff_ffff, 2), (0xff, 0xff_ffff, 8), (0xff_ffff, 0, 3)];

struct Model {
    /// How often each context has been followed by a 0 and by a 1.
    counts: Vec<[u8; 2]>,
    byte_history: u32,
    /// The classes of the last bytes: all lowercase letters are one class, and all digits another.
    class_history: u32,
}

impl Model {
    fn new_primed() -> Self {
        let mut model =
            Self { counts: vec![[0; 2]; 1 << TABLE_BITS], byte_history: 0, class_history: 0 };
        for byte in PRIMER {
            model.code_byte(&mut |bit_index, _| byte >> bit_index & 1 == 1);
        }
        model
    }

    /// Codes one byte and updates the model. `code_bit` receives each bit's index and its
    /// probability of being 1, and returns the bit.
    fn code_byte(&mut self, code_bit: &mut dyn FnMut(u32, u32) -> bool) -> u8 {
        let mut partial_byte = 1_u64;
        for bit_index in (0..8).rev() {
            let (mut probability, mut slots) = (PROBABILITY_SCALE / 2, [0; CONTEXTS.len()]);
            for (order, (byte_mask, class_mask, prior_weight)) in CONTEXTS.into_iter().enumerate() {
                let context = u64::from(self.byte_history & byte_mask) << 24
                    | u64::from(self.class_history & class_mask);
                let key = context << 12 | partial_byte << 3 | order as u64;
                let slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - TABLE_BITS)) as usize;
                let [zero_count, one_count] = self.counts[slot].map(u32::from);
                probability = (one_count * PROBABILITY_SCALE + prior_weight * probability)
                    / (zero_count + one_count + prior_weight);
                slots[order] = slot;
            }
            let bit =
                usize::from(code_bit(bit_index, probability.clamp(32, PROBABILITY_SCALE - 32)));
            for slot in slots {
                let counts = &mut self.counts[slot];
                if counts[bit] == u8::MAX {
                    *counts = counts.map(|count| count / 2);
                }
                counts[bit] += 1;
            }
            partial_byte = partial_byte << 1 | bit as u64;
        }
        let byte = partial_byte as u8;
        let byte_class = match byte {
            b'a'..=b'z' => b'a',
            b'0'..=b'9' => b'0',
            _ => byte,
        };
        self.byte_history = self.byte_history << 8 | u32::from(byte);
        self.class_history = self.class_history << 8 | u32::from(byte_class);
        byte
    }
}

fn split_range(range: u64, probability: u32) -> u64 {
    range * u64::from(probability) / u64::from(PROBABILITY_SCALE)
}

/// Adds `carry` to the number in `digits`, which are most significant first.
pub fn add_to_digits(digits: &mut [u8], mut carry: u64) {
    for digit in digits.iter_mut().rev() {
        if carry == 0 {
            break;
        }
        carry += u64::from(*digit);
        *digit = (carry % BASE) as u8;
        carry /= BASE;
    }
}

pub fn digits_to_number(digits: &[u8]) -> u64 {
    digits.iter().fold(0, |number, &digit| number * BASE + u64::from(digit))
}

pub fn encode_bytes(bytes: &[u8]) -> Vec<u8> {
    let (mut model, mut digits, mut range) =
        (Model::new_primed(), vec![0; WINDOW_DIGITS], MAX_RANGE);
    for byte in bytes {
        model.code_byte(&mut |bit_index, probability| {
            let (bit, one_range) = (byte >> bit_index & 1 == 1, split_range(range, probability));
            if bit {
                range = one_range;
            } else {
                add_to_digits(&mut digits, one_range);
                range -= one_range;
            }
            while range < MAX_RANGE / BASE {
                range *= BASE;
                digits.push(0);
            }
            bit
        });
    }
    digits
}

/// Never fails: any `digits` decode to some bytes.
pub fn decode_digits(digits: &[u8], length: usize) -> Vec<u8> {
    let (window, remaining_digits) = digits.split_at(WINDOW_DIGITS.min(digits.len()));
    let (mut model, mut digit_iter) = (Model::new_primed(), remaining_digits.iter());
    let (mut offset, mut range) = (digits_to_number(window), MAX_RANGE);
    let mut decode_bit = |_, probability| {
        let one_range = split_range(range, probability);
        let bit = offset < one_range;
        (offset, range) =
            if bit { (offset, one_range) } else { (offset - one_range, range - one_range) };
        while range < MAX_RANGE / BASE {
            range *= BASE;
            offset = offset * BASE + digit_iter.next().map_or(0, |&digit| u64::from(digit));
        }
        bit
    };
    (0..length).map(|_| model.code_byte(&mut decode_bit)).collect()
}
