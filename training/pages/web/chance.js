// Seeded randomness: one seed gives one page.
let state = 1;

export function seed(value) {
  state = Math.imul(value + 1, 0x9e3779b1);
}

export function random() {
  state = (state + 0x6d2b79f5) | 0;
  let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
  return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
}

export const between = (low, high) => low + random() * (high - low);
export const whole = (low, high) => Math.floor(between(low, high + 1));
export const maybe = (chance) => random() < chance;
export const pick = (choices) => choices[whole(0, choices.length - 1)];
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const em = (low, high = low) => `${between(low, high).toFixed(2)}em`;

// Picks from [weight, choice] pairs.
export function weighted(...pairs) {
  let left = random() * pairs.reduce((sum, [weight]) => sum + weight, 0);
  return pairs.find(([weight]) => (left -= weight) < 0)[1];
}
