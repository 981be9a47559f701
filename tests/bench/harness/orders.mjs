// Seeded records of numbers and strings, as a shop's orders.

import { randomSource } from './data.mjs';

/**
 * @param {number} count
 * @returns {{ id: number, city: string, price: number, quantity: number }[]}
 */
export function randomOrders(count) {
  const draw = randomSource();
  const cities = Array.from({ length: 1000 }, (_, i) => `city ${i}`);
  return Array.from({ length: count }, (_, id) => ({
    id,
    city: cities[Math.floor(draw() * cities.length)],
    price: draw() * 100,
    quantity: Math.floor(draw() * 10),
  }));
}
