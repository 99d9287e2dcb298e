// The default card fight under slot0, as one would write it in plain JavaScript: arrays of card
// objects, no log, no copies of state and no op strings.

/** @typedef {{ cost: number, damage: number, block: number, count: number }} Card */
/** @typedef {{ energyMax: number, enemyAttack: number, playerHp: number, enemyHp: number, handSize: number, maxTurns: number }} Params */

/**
 * @param {Card[]} deck
 * @param {Params} params
 * @param {number} seed
 */
function fight(deck, params, seed) {
  let generator = seed;
  /** @param {Card[]} cards */
  const shuffle = (cards) => {
    for (let last = cards.length - 1; last > 0; last--) {
      generator = (generator * 48271) % 2147483647;
      const other = generator % (last + 1);
      const card = cards[last];
      cards[last] = cards[other];
      cards[other] = card;
    }
    return cards;
  };
  let pile = shuffle(deck.slice());
  let discards = /** @type {Card[]} */ ([]);
  const hand = /** @type {Card[]} */ ([]);
  let { playerHp, enemyHp } = params;
  let played = 0;
  for (let turn = 1; ; turn++) {
    while (hand.length < params.handSize && pile.length + discards.length > 0) {
      if (pile.length === 0) {
        pile = shuffle(discards);
        discards = [];
      }
      hand.push(/** @type {Card} */ (pile.pop()));
    }
    let energy = params.energyMax;
    let block = 0;
    for (let tries = 0; tries < 4 && enemyHp > 0 && hand.length > 0 && hand[0].cost <= energy; tries++) {
      const card = /** @type {Card} */ (hand.shift());
      energy -= card.cost;
      block += card.block;
      enemyHp -= Math.min(card.damage, enemyHp);
      discards.push(card);
      played++;
    }
    if (enemyHp > 0) playerHp = Math.max(0, playerHp - Math.max(0, params.enemyAttack - block));
    if (enemyHp === 0 || playerHp === 0 || turn === params.maxTurns) {
      return { won: enemyHp === 0 ? 1 : 0, playerHp, turn, dealt: params.enemyHp - enemyHp, played };
    }
  }
}

/**
 * Each metric's sum over the seeds from 1 to `games`.
 * @param {{ cards: Card[], params: Params }} spec
 * @param {number} games
 */
export function sweep({ cards, params }, games) {
  const deck = cards.flatMap((card) => Array.from({ length: card.count }, () => card));
  const sums = { won: 0, playerHp: 0, turn: 0, dealt: 0, played: 0 };
  for (let seed = 1; seed <= games; seed++) {
    const result = fight(deck, params, seed);
    sums.won += result.won;
    sums.playerHp += result.playerHp;
    sums.turn += result.turn;
    sums.dealt += result.dealt;
    sums.played += result.played;
  }
  return sums;
}
