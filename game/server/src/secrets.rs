//! Whatever must not be guessed, and the hashes that are stored in its place.

use circuitmind_career::protocol::Token;

/// Crockford's, which has no I, L, O or U to mistake for another.
const CODE_ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/// A fast hash will do: a token has too many bits to search.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct TokenHash(pub String);

impl TokenHash {
    pub fn of(token: &str) -> Self {
        Self(blake3::hash(token.as_bytes()).to_string())
    }
}

fn random<const COUNT: usize>() -> [u8; COUNT] {
    let mut bytes = [0; COUNT];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    bytes
}

pub fn new_token() -> Token {
    Token::from_random(random())
}

pub fn new_account_id() -> i64 {
    i64::from_le_bytes(random()) & i64::MAX
}

pub fn new_run_id() -> String {
    format!("{:032x}", u128::from_le_bytes(random()))
}

/// 48 bits, which JavaScript's numbers hold exactly.
pub fn new_seed() -> i64 {
    (u64::from_le_bytes(random()) >> 16) as i64
}

/// 60 bits, such as `7KQ2-M9XD-4HT0`.
pub fn new_move_code() -> String {
    let letter = |byte: u8| char::from(CODE_ALPHABET[usize::from(byte) % CODE_ALPHABET.len()]);
    let group = |()| String::from_iter(random::<4>().map(letter));
    [(); 3].map(group).join("-")
}

/// Of the code as it was meant, however it was typed.
pub fn hash_of_move_code(typed: &str) -> String {
    let meant = |letter: char| match letter.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    };
    let code: String = typed.chars().filter(char::is_ascii_alphanumeric).map(meant).collect();
    blake3::hash(code.as_bytes()).to_string()
}
