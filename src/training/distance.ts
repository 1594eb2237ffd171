import { UserError } from '../lib/errors.ts';
import { quoted } from '../lib/text.ts';
import { METRES_PER_MILE, METRES_PER_YARD, METRIC, type Units } from './units.ts';

const UNITS: [RegExp, number][] = [
  [/^(k|km|kms|kilomet(er|re)s?)$/, 1000],
  [/^(m|mtr|met(er|re)s?)$/, 1],
  [/^(mi|miles?)$/, METRES_PER_MILE],
  [/^(y|yds?|yrd|yards?)$/, METRES_PER_YARD],
];

export const metresPerUnit = (spelling: string): number | undefined =>
  UNITS.find(([pattern]) => pattern.test(spelling))?.[1];

export const MARATHON_M = 42_195;
export const HALF_MARATHON_M = MARATHON_M / 2;

const NAMED_DISTANCES = new Map([
  ['marathon', MARATHON_M],
  ['half', HALF_MARATHON_M],
  ['halfmarathon', HALF_MARATHON_M],
  ['mile', METRES_PER_MILE],
]);

/** A bare number larger than this is more likely metres than kilometres or miles. */
const LARGEST_BARE = 399;

/** Reads `10km`, `26.2 mi`, `1500m`, `marathon`, or a bare number in the athlete's own unit, into metres. */
export function parseDistance(text: string, units: Units): number {
  const words = text
    .toLowerCase()
    .replace(/[\s_-](?=\p{L})|\s/gu, '')
    .replace(/(?<=\d),(?=\d{3}(?!\d))/g, '')
    .replace(',', '.');
  const [, amount, unit] = /^(\d+(?:\.\d+)?)([a-z]*)$/.exec(words) ?? [];
  const name = unit || (Number(amount) <= LARGEST_BARE ? units.distance : '');
  const metres = NAMED_DISTANCES.get(words) ?? Number(amount) * (metresPerUnit(name) ?? Number.NaN);
  if (metres <= 10_000_000) return metres;
  throw new UserError(
    `${quoted(text)} is not a distance. Give a number and its unit, as in 10km, 26.2mi, 1500m or 400yd.`,
  );
}

/** The one length that a name states, as in `Berg 10 Mile`. Metres are left: they may be a climb, or short for miles. */
export function distanceInName(name: string): number | undefined {
  const stated =
    name.match(/(?<![\w.,])\d{1,3}(?:[.,]\d{1,2})?[\s-]?(?:km?|kilomet(?:er|re)s?|mi|miles?)(?=r?\b)/gi) ?? [];
  return stated.length === 1 ? parseDistance(stated[0], METRIC) : undefined;
}

/** Whether a distance is what people would call another: they round, and a watch measures long. */
export const isAboutLength = (metres = 0, called = 0): boolean => Math.abs(metres - called) <= 0.06 * called;

/** The length that words such as `4k`, `10 mi` or `half marathon` state, unit and all. */
export function metresIn(words: string): number | undefined {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)[ -]?([a-z]+?)r?$/.exec(words) ?? [];
  return Number(amount) * (metresPerUnit(unit) ?? 0) || NAMED_DISTANCES.get(words.replace(/[ -]/g, ''));
}
