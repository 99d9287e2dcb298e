// A fight with card effects and intents under the defensive policy, as one would write it in plain
// JavaScript: arrays of card objects, no log, no copies of state and no op strings. The enemy cycles,
// and the timing fields are at their defaults.

/**
 * @typedef {{ cost: number, damage: number, block: number, count: number, hits: number, draw: number, energy: number,
 *   heal: number, vulnerable: number, weak: number, poison: number, strength: number, exhaust: boolean }} Card
 * @typedef {Card & { worth: number }} Rated
 * @typedef {{ attack: number, hits: number, block: number, strength: number, vulnerable: number, weak: number }} Intent
 * @typedef {{ hp: number, block: number, vulnerable: number, weak: number, poison: number, strength: number }} Fighter
 * @typedef {{ cards: Card[], enemy: { pattern: Intent[] },
 *   rules: { playsPerTurn: number, vulnerablePermille: number, weakPermille: number },
 *   params: { energyMax: number, playerHp: number, enemyHp: number, handSize: number, maxTurns: number } }} Spec
 */

/**
 * @param {number} hp
 * @returns {Fighter}
 */
const fighter = (hp) => ({ hp, block: 0, vulnerable: 0, weak: 0, poison: 0, strength: 0 });

/**
 * @param {Spec['rules']} rules
 * @param {number} base
 * @param {number} hits
 * @param {Fighter} attacker
 * @param {Fighter} target
 */
function damageOf(rules, base, hits, attacker, target) {
  if (base === 0) return 0;
  const exposure = target.vulnerable > 0 ? rules.vulnerablePermille : 1000;
  const vigour = attacker.weak > 0 ? rules.weakPermille : 1000;
  return Math.floor(((base + attacker.strength) * exposure * vigour) / 1_000_000) * hits;
}

/**
 * @param {Fighter} target
 * @param {number} damage
 */
function hurt(target, damage) {
  const absorbed = Math.min(target.block, damage);
  target.block -= absorbed;
  target.hp = Math.max(0, target.hp - (damage - absorbed));
}

/**
 * The defensive policy's slot, or −1 to end the turn.
 * @param {Spec} spec
 * @param {Rated[]} hand
 * @param {number} energy
 * @param {number} plays
 * @param {Fighter} player
 * @param {Fighter} enemy
 * @param {Intent} intent
 */
function choose({ rules, params }, hand, energy, plays, player, enemy, intent) {
  const threat = enemy.poison >= enemy.hp ? 0 : damageOf(rules, intent.attack, intent.hits, enemy, player);
  const exposed = Math.max(0, threat - player.block);
  const early = plays < Math.min(10, rules.playsPerTurn >> 1);
  let best = -1;
  let bestAppeal = -1;
  for (let slot = 0; slot < hand.length; slot++) {
    const card = hand[slot];
    if (card.cost > energy) continue;
    const lethal = damageOf(rules, card.damage, card.hits, player, enemy) >= enemy.hp + enemy.block;
    const wasteful = energy - card.cost + card.energy > params.energyMax;
    const opens = early && card.cost <= card.energy && card.draw + card.energy + card.strength + card.vulnerable > 0;
    const urgency = (lethal ? 3 : 0) + (wasteful ? 0 : opens ? 2 : 1);
    const appeal = (urgency * 32 + Math.min(card.block, exposed)) * 2 ** 21 + card.worth;
    if (appeal > bestAppeal) {
      best = slot;
      bestAppeal = appeal;
    }
  }
  return best;
}

/**
 * @param {Spec} spec
 * @param {Rated[]} deck
 * @param {number} seed
 */
function fight(spec, deck, seed) {
  const { rules, params } = spec;
  const [player, enemy] = [fighter(params.playerHp), fighter(params.enemyHp)];
  const hand = /** @type {Rated[]} */ ([]);
  let pile = /** @type {Rated[]} */ ([]);
  let discards = deck.slice();
  let generator = seed;
  /** @param {number} size */
  const drawTo = (size) => {
    while (hand.length < size && pile.length + discards.length > 0) {
      if (pile.length === 0) {
        pile = discards;
        discards = [];
        for (let last = pile.length - 1; last > 0; last--) {
          generator = (generator * 48271) % 2147483647;
          const other = generator % (last + 1);
          const card = pile[last];
          pile[last] = pile[other];
          pile[other] = card;
        }
      }
      hand.push(/** @type {Rated} */ (pile.pop()));
    }
  };
  let played = 0;
  for (let turn = 1; ; turn++) {
    drawTo(params.handSize);
    const intent = spec.enemy.pattern[(turn - 1) % spec.enemy.pattern.length];
    let energy = params.energyMax;
    for (let plays = 0; plays < rules.playsPerTurn && enemy.hp > 0; plays++) {
      const slot = choose(spec, hand, energy, plays, player, enemy, intent);
      if (slot < 0) break;
      const [card] = hand.splice(slot, 1);
      player.block += card.block;
      hurt(enemy, damageOf(rules, card.damage, card.hits, player, enemy));
      enemy.vulnerable += card.vulnerable;
      enemy.weak += card.weak;
      enemy.poison += card.poison;
      player.strength += card.strength;
      player.hp = Math.min(params.playerHp, player.hp + card.heal);
      energy = Math.min(params.energyMax, energy - card.cost + card.energy);
      if (card.draw > 0) drawTo(Math.min(hand.length + card.draw, Math.max(10, params.handSize)));
      if (!card.exhaust) discards.push(card);
      played++;
    }
    enemy.hp = Math.max(0, enemy.hp - enemy.poison);
    enemy.poison = Math.max(0, enemy.poison - 1);
    if (enemy.hp > 0) {
      hurt(player, damageOf(rules, intent.attack, intent.hits, enemy, player));
      enemy.block = intent.block;
      enemy.strength += intent.strength;
      enemy.vulnerable = Math.max(0, enemy.vulnerable - 1);
      enemy.weak = Math.max(0, enemy.weak - 1);
      player.block = 0;
      player.vulnerable = Math.max(0, player.vulnerable - 1) + intent.vulnerable;
      player.weak = Math.max(0, player.weak - 1) + intent.weak;
    }
    if (enemy.hp === 0 || player.hp === 0 || turn === params.maxTurns) {
      return { won: enemy.hp === 0 ? 1 : 0, playerHp: player.hp, turn, dealt: params.enemyHp - enemy.hp, played };
    }
  }
}

/**
 * The deck, with what the policy takes each card to be worth.
 * @param {Card[]} cards
 * @returns {Rated[]}
 */
function rate(cards) {
  /** @param {(card: Card) => number} each */
  const total = (each) => cards.reduce((sum, card) => sum + card.count * each(card), 0);
  /** @param {Card} card */
  const harm = (card) => card.damage * card.hits + 4 * card.poison;
  /** @param {Card} card */
  const blows = (card) => (card.damage > 0 ? card.hits : 0);
  const size = total(() => 1);
  return cards.flatMap((card, place) => {
    const points =
      harm(card) +
      Math.floor(total((other) => other.strength) / 2) * blows(card) +
      Math.floor((card.strength * 12 * total(blows)) / size) +
      Math.floor(total(harm) / size) * (card.vulnerable + card.draw + card.energy) +
      2 * card.weak +
      card.heal;
    // Spelt out, so that every card has the same shape and the engine reads its fields directly.
    const { cost, damage, block, count, hits, draw, energy, heal, vulnerable, weak, poison, strength, exhaust } = card;
    const plain = hits === 1 && !exhaust && draw + energy + heal + vulnerable + weak + poison + strength === 0;
    // Among equals a card with effects comes first, in the order listed, and then the one with more block.
    const worth = (points * 64 + (plain ? 0 : cards.length - place)) * 32 + block;
    const rated = {
      cost,
      damage,
      block,
      count,
      hits,
      draw,
      energy,
      heal,
      vulnerable,
      weak,
      poison,
      strength,
      exhaust,
      worth,
    };
    return Array.from({ length: count }, () => rated);
  });
}

/**
 * Each metric's sum over the seeds from 1 to `games`.
 * @param {Spec} spec
 * @param {number} games
 */
export function sweep(spec, games) {
  const deck = rate(spec.cards);
  const sums = { won: 0, playerHp: 0, turn: 0, dealt: 0, played: 0 };
  for (let seed = 1; seed <= games; seed++) {
    const result = fight(spec, deck, seed);
    sums.won += result.won;
    sums.playerHp += result.playerHp;
    sums.turn += result.turn;
    sums.dealt += result.dealt;
    sums.played += result.played;
  }
  return sums;
}
