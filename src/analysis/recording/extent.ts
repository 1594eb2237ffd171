import { UserError } from '../../lib/errors.ts';
import { firstReaching, type Span } from '../../lib/samples.ts';
import { quoted } from '../../lib/text.ts';
import { metresIn, metresPerUnit } from '../../training/distance.ts';
import { clockTime } from '../../training/units.ts';
import { elapsedSeconds, type Timeline } from './timeline.ts';

/** A length of time in seconds or of ground in metres, with the words that named it. */
export interface Extent {
  by: 'time' | 'distance';
  amount: number;
  label: string;
  /** As a point of an activity, it is counted back from the finish. */
  isFromEnd?: boolean;
}

const TIME_UNITS: [spelling: RegExp, seconds: number][] = [
  [/^s(ec(ond)?s?)?$/, 1],
  [/^min(ute)?s?$/, 60],
  [/^h((ou)?rs?)?$/, 3600],
];

/** Reads `90s`, `20min`, `1.5h`, `1:30:00`, `400m`, `5km`, `1mi`, `100yd`, `mile` or `km`. */
export function parseExtent(text: string): Extent {
  const label = text
    .toLowerCase()
    .replace(/\s/g, '')
    .replace(/^(mile|km)([\d.]+)$/, '$2$1');
  if (/^(0|\d{1,3}(:[0-5]\d){1,2})$/.test(label)) {
    return { by: 'time', amount: label.split(':').reduce((sum, part) => sum * 60 + Number(part), 0), label };
  }
  const named = /^\d/.test(label) ? undefined : metresIn(label);
  if (named) return { by: 'distance', amount: named, label };
  const [, number = '1', unit = ''] = /^(\d{1,7}(?:\.\d{1,6})?)?([a-z]{2,}|(?<=\d)[a-z])$/.exec(label) ?? [];
  // In workout text `20m` is minutes, so a few metres are more likely a slip than a wish.
  if (unit === 'm' && Number(number) > 0 && Number(number) < 100 && ![25, 50].includes(Number(number))) {
    throw new UserError(`"${label}" could be minutes or metres. Write ${number}min or ${number}mtr.`);
  }
  const seconds = TIME_UNITS.find(([spelling]) => spelling.test(unit))?.[1];
  if (seconds) return { by: 'time', amount: Math.round(Number(number) * seconds), label };
  const metres = metresPerUnit(unit);
  if (metres) return { by: 'distance', amount: Number(number) * metres, label };
  throw new UserError(
    `${quoted(text)} is not a time or a distance. Write it as 90s, 20min, 1:30:00, 400m, 5km, 1mi or 100yd.`,
  );
}

/** A point of an activity. `-5km` and `last 10min` lie that far before its finish. */
export function parsePoint(text: string): Extent {
  const rest = text.replace(/^\s*(-|last )/i, '');
  return { ...parseExtent(rest), isFromEnd: rest !== text };
}

/** An extent that something is measured over, which cannot be nothing. */
export function parseLength(text: string): Extent {
  const extent = parseExtent(text);
  if (extent.amount < 1) throw new UserError(`"${extent.label}" is too short: the least is one second or one metre.`);
  return extent;
}

function positionOf(timeline: Timeline, { by, amount, isFromEnd }: Extent): number {
  const marks = by === 'time' ? timeline.elapsed : timeline.distance;
  if (!marks)
    throw new UserError('This activity has no distance to go by. Give start and end as times, such as 20min.');
  return firstReaching(marks, isFromEnd ? (marks.at(-1) ?? 0) + (by === 'time' ? 1 : 0) - amount : amount);
}

/** The recorded seconds between two points of elapsed time or distance. */
export function windowOf(timeline: Timeline, start?: Extent, end?: Extent): Span {
  const span = {
    start: start ? positionOf(timeline, start) : 0,
    end: end ? positionOf(timeline, end) : timeline.length,
  };
  if (span.end > span.start) return span;
  throw new UserError(
    `Nothing was recorded from ${start?.label ?? 'the start'} to ${end?.label ?? 'the end'}. The activity lasts ${clockTime(elapsedSeconds(timeline))} with its pauses; move start or end.`,
  );
}
