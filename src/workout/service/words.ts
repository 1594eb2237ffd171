import { METRES_PER_YARD } from '../../training/units.ts';
import { type Target, type TargetKind, targetOf } from '../steps.ts';

/** What the service makes of a word, and how many words it took, since a unit may follow after a space. */
type Reading = { words: number } & ({ duration: number } | { distance: number } | { kind: TargetKind; target: Target });

const NUMBER = String.raw`(\d{1,9}(?:\.\d{1,9})?)`;
const PACE_UNIT = '(?:/(km|mi|100m|100y|250m|400m|500m))?';
const DURATION = /^(?:(\d{1,9})h)?(?:(\d{1,9})[m'])?(?:(\d{1,9})(s|"|)?)?$/;
const DISTANCE = new RegExp(`^${NUMBER}([a-z]*)$`);
const ZONES = /^z(\d)(?:-z(\d))?$/;
const PACES = new RegExp(String.raw`^(\d{1,2}):(\d\d)${PACE_UNIT}(?:-(\d{1,2}):(\d\d)${PACE_UNIT})?$`);
const AMOUNTS = new RegExp(`^${NUMBER}(?:(?:%|w|rpm)?([-–])${NUMBER})?(%|w|rpm)?$`);

// The service's mile is 4 mm short.
export const MILE = 1609.34;
const METRES = new Map([
  ...['mtr', 'meters'].map((unit) => [unit, 1] as const),
  ['km', 1000],
  ...['mi', 'mile', 'miles'].map((unit) => [unit, MILE] as const),
  ...['yrd', 'yards', 'y'].map((unit) => [unit, METRES_PER_YARD] as const),
]);

const PERCENT_OF = new Map<string, [TargetKind, string]>([
  ['ftp', ['power', '%ftp']],
  ['mmp', ['power', '%mmp']],
  ['hr', ['hr', '%hr']],
  ['lthr', ['hr', '%lthr']],
  ['pace', ['pace', '%pace']],
]);

function durationIn(word: string): number | undefined {
  const [, hours, minutes, seconds, unit] = DURATION.exec(word) ?? [];
  if (!hours && !minutes && !unit) return undefined;
  if (seconds && !unit && !minutes) return undefined;
  return Number(hours ?? 0) * 3600 + Number(minutes ?? 0) * 60 + Number(seconds ?? 0);
}

function distance(word: string, next: string): Reading | undefined {
  const [, amount, unit] = DISTANCE.exec(word) ?? [];
  const metres = METRES.get(unit || next);
  if (!amount || !metres) return undefined;
  return { words: unit ? 1 : 2, distance: Number((Number(amount) * metres).toFixed(4)) };
}

function zone(word: string, next: string): Reading | undefined {
  const [, first, last] = ZONES.exec(word) ?? [];
  if (!first) return undefined;
  const kind = next === 'hr' || next === 'pace' ? next : 'power';
  const target = targetOf(`${kind}_zone`, Number(first), last ? Number(last) : undefined);
  return { words: kind === 'power' ? 1 : 2, kind, target };
}

function pace(word: string, next: string): Reading | undefined {
  const [, minutes, seconds, firstUnit, endMinutes, endSeconds, lastUnit] = PACES.exec(word) ?? [];
  if (!minutes || next !== 'pace') return undefined;
  const unit = lastUnit ?? firstUnit;
  const end = endMinutes ? Number(endMinutes) * 60 + Number(endSeconds) : undefined;
  const target = targetOf(unit ? `secs/${unit}` : 'secs', Number(minutes) * 60 + Number(seconds), end);
  return { words: 2, kind: 'pace', target };
}

function amount(word: string, next: string, third: string): Reading | undefined {
  const [, start, dash, end, unit] = AMOUNTS.exec(word) ?? [];
  if (!start) return undefined;
  // With an en dash only the first number counts.
  const target = (units: string): Target => targetOf(units, Number(start), dash === '-' ? Number(end) : undefined);
  if (unit === 'w') return { words: 1, kind: 'power', target: target('w') };
  if ((unit ?? next) === 'rpm') return { words: unit ? 1 : 2, kind: 'cadence', target: target('rpm') };
  if (unit !== '%') return undefined;
  const [kind, units] = PERCENT_OF.get(next) ?? ['power', '%ftp'];
  // In `60% MMP 5m` the time belongs to the target.
  const mmp_duration = next === 'mmp' && durationIn(third);
  if (mmp_duration) return { words: 3, kind, target: { ...target(units), mmp_duration } };
  return { words: PERCENT_OF.has(next) ? 2 : 1, kind, target: target(units) };
}

/** Reads the lower-case word at `index` as a length or a target, if the service would. */
export function readWord(words: readonly string[], index: number): Reading | undefined {
  const word = words[index] ?? '';
  if (!/^z?\d/.test(word)) return undefined;
  const next = words[index + 1] ?? '';
  const duration = durationIn(word);
  if (duration !== undefined) return { words: 1, duration };
  return distance(word, next) ?? zone(word, next) ?? pace(word, next) ?? amount(word, next, words[index + 2] ?? '');
}
