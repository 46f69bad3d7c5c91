// Random numbers that cover their square evenly over a run of samples: two dimensions of Sobol's
// sequence, shuffled anew for each draw (Burley, "Practical Hash-based Owen Scrambling", 2020).

var<private> random_sample: u32;
var<private> random_seed: u32;

fn hash(value: u32) -> u32 {
    let state = value * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

fn start_sample(sample: u32, seed: u32) {
    random_sample = sample;
    random_seed = hash(seed);
}

// Each bit changes with those below it, and no others.
fn scramble_upward(value: u32, seed: u32) -> u32 {
    var bits = value + seed;
    bits ^= bits * 0x6c50b47cu;
    bits ^= bits * 0xb82f1e52u;
    bits ^= bits * 0xc7afe638u;
    return bits ^ (bits * 0x8d22f6e6u);
}

fn random_pair() -> vec2f {
    random_seed = hash(random_seed);
    let index = reverseBits(scramble_upward(reverseBits(random_sample), random_seed));
    // The second dimension's matrix is Pascal's triangle, which five shifts apply.
    var second = index;
    second ^= (second & 0xffff0000u) >> 16u;
    second ^= (second & 0xff00ff00u) >> 8u;
    second ^= (second & 0xf0f0f0f0u) >> 4u;
    second ^= (second & 0xccccccccu) >> 2u;
    second ^= (second & 0xaaaaaaaau) >> 1u;
    let first_seed = hash(random_seed ^ 0x9e3779b9u);
    let bits = vec2u(scramble_upward(index, first_seed), scramble_upward(second, hash(first_seed)));
    return vec2f(reverseBits(bits) >> vec2u(8u)) / 16777216.0;
}
