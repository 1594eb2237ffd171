// How people name an activity: an id, or a day or "latest" with its sport, words of its name, or what it was.

import { ALL_TIME, addDays, type DateRange, type IsoDate } from '../lib/dates.ts';
import { folded } from '../lib/text.ts';
import { metresIn } from '../training/distance.ts';
import { DISTANCE, TIME } from '../training/metrics/activity-metrics.ts';
import type { ActivityMetric } from '../training/metrics/metric.ts';
import { type Activity, startTime } from '../training/records/activity.ts';
import { matchesSport, sportNamed } from '../training/sports.ts';
import { SUPERLATIVES } from './activity-search.ts';
import { isRaceWord, lengthNamed } from './races.ts';
import { kindCalled, type Session } from './session-kinds.ts';

export interface Reference {
  /** A day or a period in any form; none for the latest. */
  when?: string;
  /** "since june": the days from, after or before `when` are meant. */
  bound?: string;
  /** Neither a day nor "latest" was said. */
  isUndated?: boolean;
  /** `first`, `last` or one of `SUPERLATIVES`: which of several is meant. */
  rank?: string;
  /** "longest by time": what measures it. */
  by?: ActivityMetric;
  /** `HH:MM`. */
  time?: string;
  sport?: string;
  words: string[];
  /** "tuesday runs": all that fit are meant. */
  isPlural?: boolean;
  /** "tuesday workout" or "main run": of several, the hard one. */
  isWorkout?: boolean;
}

export const isId = (reference: string): boolean => /^i?\d+$/.test(reference);

const SAYINGS: [RegExp, string][] = [
  [/['’]s\b/g, ''],
  [/\blast (night|evening)\b/, 'yesterday $1'],
  [/\bthis (morning|afternoon|evening)\b/, 'today $1'],
  [/\btonight\b/, 'today evening'],
  [/\bhalf[ -]marathon\b/, 'half-marathon'],
  [/\b(most recent|newest)\b/, 'latest'],
  [/\b(earliest|oldest)\b/, 'first'],
  [/\bof the (week|month|year)$/, 'this $1'],
  [/(\d{4}-\d\d-\d\d)t/, '$1 '],
  [/(?<=^| )([\d.]+) (km?|mi|mile[sr]?|m|yd)(?= |$)/, '$1$2'],
];
const WEEKDAY = '((last|next|this) )?(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?';
const MONTH =
  '(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)';
const DAY = '\\d\\d?(st|nd|rd|th)?';
const DATED = [
  '\\d{4}-\\d\\d(-\\d\\d)?|today|(day before )?yesterday',
  WEEKDAY,
  '(last|this) (week(end)?|month|year)',
  '(last|past) \\d+ (day|week|month|year)s?|past (week|month|year)|-\\d+[dwmy]',
  '(\\d+|a) (day|week)s? ago',
  `(${DAY} (of )?${MONTH}|${MONTH} ${DAY})(,? \\d{4})?|${MONTH} \\d{4}`,
  `(?<=(in|of|since|after|before) )(20\\d\\d|${MONTH})`,
  '(?<=(first|est) .*)20\\d\\d$',
];
const WHEN = new RegExp(`(?<=^| )(${DATED.join('|')})(?= |$)|^[+-]\\S+`);
const LATEST = /(?<=^| )(latest|last)(?= |$)/;
/** Without "latest" these are meant as a date, for the date reader to read or refuse. Other words are a name. */
const LIKELY_DATE = new RegExp(`(?<=^| )(\\d+([-/.]\\d+)+|^\\d+(st|nd|rd|th)?|ago|week|month|year|${MONTH})(?= |$)`);
const MEASURE = /(?<=(?:long|short)est.*) by (time|duration|distance)(?= |$)/;
const BOUND = /^(.*?)(?<=^| )(since|after|before) $/;
const CLOCK = /^(\d\d?):(\d\d)(:[\d.]+)?$/;
const FILLERS = [
  'all',
  'both',
  'my',
  'the',
  'on',
  'in',
  'at',
  'of',
  'ever',
  'from',
  'session',
  'workout',
  'main',
  'activity',
];
/** People round the time at which they set off. */
const TIME_SLACK_MIN = 30;

/** Reads "sunday", "last sunday's long run", "this morning's ride" or "latest threshold". */
export function parseReference(given: string): Reference {
  const said = SAYINGS.reduce((sofar, [saying, plain]) => sofar.replace(saying, plain), folded(given));
  const [text, measure] = [said.replace(MEASURE, ''), MEASURE.exec(said)?.[1]];
  const { 0: when = '', index = 0 } = WHEN.exec(text) ?? LATEST.exec(text) ?? LIKELY_DATE.exec(text) ?? {};
  const isLatest = when === 'latest' || when === 'last' || (when === '' && text !== '');
  const [, before, bound] = (!isLatest && BOUND.exec(text.slice(0, index))) || ['', text.slice(0, index)];
  const rest = `${before} ${text.slice(index + when.length)}`.split(' ');
  const [clock, hour, minute] = (isLatest ? undefined : rest.map((word) => CLOCK.exec(word)).find(Boolean)) ?? [];
  const rank = rest.find((word) => word === 'first' || LATEST.test(word) || SUPERLATIVES[word]);
  const words = rest.filter((word) => word && word !== clock && word !== rank && !FILLERS.includes(word));
  const sport = sportNamed(words.at(-1) ?? '');
  return {
    when: isLatest ? undefined : when,
    bound,
    isUndated: when === '' || undefined,
    rank,
    by: measure === undefined ? undefined : measure === 'distance' ? DISTANCE : TIME,
    time: hour && `${hour.padStart(2, '0')}:${minute}`,
    sport,
    words: sport ? words.slice(0, -1) : words,
    isPlural: !isLatest && sport !== undefined && sportNamed(/(.*)s$/.exec(words.at(-1) ?? '')?.[1] ?? '') === sport,
    isWorkout: rest.includes('workout') || rest.includes('main'),
  };
}

/** What the athlete called it. "Race" by itself asks what it was, since a "pre-race jog" is none. */
function isNamed({ name = '', race, sport }: Activity, word: string, words: readonly string[]): boolean {
  if (isRaceWord(word) && (race || words.length === 1)) return Boolean(race);
  const text = folded(name);
  const metres = metresIn(word);
  // "5k" is "5 km", and no part of "15k".
  if (metres && /^\d/.test(word))
    return (text.match(/\d[\d.]*[ -]?[a-wyz]+/g) ?? []).some((stated) => metresIn(stated) === metres);
  // "Marathon" is not the half marathon.
  if (metres && lengthNamed(text)) return lengthNamed(text) === metres && matchesSport(sport, 'Run');
  if (!isRaceWord(word) && !kindCalled(word)) return text.includes(word);
  // "Furlong" is not long, and "Terrace" no race.
  return new RegExp(`(?<!\\p{L})${word.replace(/s$/, '')}`, 'u').test(text);
}

/** "trail", "gravel" or a sport's own name. */
function isOfType({ sport = '' }: Activity, word: string): boolean {
  const named = sportNamed(word);
  return named ? matchesSport(sport, named) : sport.split(/(?=[A-Z])/).some((part) => part.toLowerCase() === word);
}

export const fitsByName = (activity: Activity, { sport, words }: Reference): boolean =>
  matchesSport(activity.sport, sport) && words.every((word) => isNamed(activity, word, words));

/** Each word is in the session's name or true of it. With `unloaded`, a word that needs more data passes for now. */
export function fitsByKind(session: Session, { sport, words }: Reference, unloaded = false): boolean {
  const { activity } = session;
  const fits = (word: string): boolean => {
    if (isNamed(activity, word, words) || isOfType(activity, word)) return true;
    const kind = kindCalled(word);
    return kind !== undefined && ((unloaded && kind.needs !== undefined) || kind.fits(session));
  };
  return !activity.restricted && matchesSport(activity.sport, sport) && words.every(fits);
}

const minuteOf = (time: string): number => 60 * Number(time.slice(0, 2)) + Number(time.slice(3));

/** Of a day's activities, the one that started nearest to a time. All of them, if none was near. */
export function nearestInTime(activities: readonly Activity[], time: string): readonly Activity[] {
  const apart = ({ start }: Activity): number => Math.abs(minuteOf(startTime(start)) - minuteOf(time));
  const least = Math.min(...activities.map(apart));
  return least <= TIME_SLACK_MIN ? activities.filter((activity) => apart(activity) === least) : activities;
}

/** Such as `Run activity that fits "long"`. */
export function kindOf({ sport, words }: Reference): string {
  const described = words.length > 0 ? ` that fits ${JSON.stringify(words.join(' '))}` : '';
  return `${sport ? `${sport} ` : ''}activity${described}`;
}

/** For a refusal: the words that mean nothing here, and were only looked for in names. */
export function unknownWords({ words, rank }: Reference): string {
  const unknown = words.filter((word) => !kindCalled(word) && !isRaceWord(word) && !sportNamed(word));
  if (unknown.length === 0) return '';
  const isRank = rank || unknown.some((word) => /..est$|^(second|third|\d+(st|nd|rd|th))$/.test(word));
  const ranks = ` The ranks are first, last, ${Object.keys(SUPERLATIVES).join(', ')}; for another, sort list_activities.`;
  return ` ${JSON.stringify(unknown.join(' '))} was looked for in names only.${isRank ? ranks : ''}`;
}

/** The days of a reference, given those of its `when`. */
export function boundedBy({ bound }: Reference, days: DateRange, today: IsoDate): DateRange {
  if (!bound) return days;
  if (bound === 'before') return { from: ALL_TIME.from, to: addDays(days.from, -1) };
  return { from: bound === 'since' ? days.from : addDays(days.to, 1), to: addDays(today, 1) };
}
