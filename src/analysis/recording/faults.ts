// What was wrong with a recording, in words.

import { present } from '../../lib/lists.ts';
import { round, sum } from '../../lib/numbers.ts';
import { at, runsWhere } from '../../lib/samples.ts';
import { counted } from '../../lib/text.ts';
import type { Basis } from '../../training/records/athlete.ts';
import { clockTime } from '../../training/units.ts';
import type { Fault } from './clean/clean.ts';
import { SHORTEST_DROPOUT_S } from './clean/sensors.ts';
import type { Timeline } from './timeline.ts';

const WORDS: Record<Basis, [name: string, unit: string]> = {
  power: ['spike', 'W'],
  hr: ['false heart rate', 'bpm'],
  pace: ['GPS jump', 'm'],
};

/** The count and the worst of one measure's faults; nothing when it has none. */
export function faultsInWords(faults: readonly Fault[], measure: Basis): string | undefined {
  const found = faults.filter(({ of }) => of === measure).sort((a, b) => b.size - a.size);
  const [[worst], [name, unit]] = [found, WORDS[measure]];
  return (
    worst &&
    `${worst.isLift ? 'travel with no steps, as in a vehicle' : counted(found.length, name)}, up to ${round(worst.size)} ${unit} for ${worst.seconds} s at ${clockTime(worst.start_s)}`
  );
}

export const allFaultsInWords = (faults: readonly Fault[]): string =>
  present((['power', 'hr', 'pace'] as const).map((measure) => faultsInWords(faults, measure))).join('; ');

/** For how long a sensor that was there gave nothing. A false reading that was taken out is no silence. */
export function dropoutSeconds(
  { length, ...timeline }: Timeline,
  channel: 'power' | 'hr',
  faults: readonly Fault[] = [],
): number {
  const series = timeline[channel];
  const wasFalse = (second: number): boolean =>
    faults.some(({ of, isLift, start_s, end_s }) => (of === channel || isLift) && second >= start_s && second <= end_s);
  const silent = series
    ? runsWhere(length, (index) => Number.isNaN(series[index]) && !wasFalse(at(timeline.elapsed, index)))
    : [];
  return sum(silent.map(({ start, end }) => end - start).filter((seconds) => seconds >= SHORTEST_DROPOUT_S));
}
