// Which days a review is of, and which it is compared with.

import { judged, withoutDuplicates } from '../../../analysis/quality/doubts.ts';
import { entriesAmong, isLike, type Occasion, occasionsNamed, racesAmong } from '../../../analysis/review/occasions.ts';
import { daysBefore } from '../../../analysis/review/spans.ts';
import { RACE_HORIZON_DAYS } from '../../../history/fitness.ts';
import { resolveRange } from '../../../lib/date-words.ts';
import { addDays, type DateRange, daysBetween, daysUpTo, type IsoDate } from '../../../lib/dates.ts';
import { UserError } from '../../../lib/errors.ts';
import { quoted } from '../../../lib/text.ts';
import type { Activity } from '../../../training/records/activity.ts';
import type { CalendarEvent } from '../../../training/records/calendar.ts';
import { sportFamily, sportOf } from '../../../training/sports.ts';
import { comparedRange } from '../../kit/arguments/compare-range.ts';
import { pastRange } from '../../kit/arguments/range.ts';
import { refuseInapplicable } from '../../kit/arguments/vocabulary.ts';
import type { Context } from '../../kit/context.ts';
import { upToToday } from '../training.ts';

export interface Subject {
  range: DateRange;
  /** What the range leads up to. */
  occasion?: Occasion;
}

type Question = Partial<Record<'from' | 'to' | 'before' | 'compare', string>>;

/** The same race moves by a week or two from year to year. */
const SAME_SEASON_DAYS = 30;

/** The days that some words spell, if they are not a name. */
function datesIn(text: string, today: IsoDate): DateRange | undefined {
  try {
    return resolveRange({ from: text, to: text }, today, 1);
  } catch (error) {
    if (/^\s*(\d{4}-\d+(-\d+)?|[+-]\d+\w?)\s*$/.test(text)) throw error;
    return undefined;
  }
}

async function recordsIn({ history }: Context, range: DateRange): Promise<[Activity[], readonly CalendarEvent[]]> {
  return [withoutDuplicates(judged(await history.activities(range))), await history.events(range, 0)];
}

async function allRecords(context: Context): Promise<[Activity[], readonly CalendarEvent[]]> {
  const { history, today } = context;
  return recordsIn(context, { from: await history.start(), to: addDays(today, RACE_HORIZON_DAYS) });
}

async function occasionOn(context: Context, date: IsoDate): Promise<Occasion> {
  const [activities, events] = await recordsIn(context, { from: date, to: date });
  const setback = entriesAmong(events).find(({ kind }) => kind !== 'entry');
  return racesAmong(activities, events)[0] ?? setback ?? { date, kind: 'date' };
}

/** The latest that has happened, or else the next. To compare with `ours`, the latest before it. */
async function occasionNamed(context: Context, text: string, ours?: Occasion): Promise<Occasion> {
  const { today, note } = context;
  const records = await allRecords(context);
  const found = occasionsNamed(text, ...records).filter(({ date }) => date !== ours?.date);
  const next = found.find(({ date }) => date > today);
  const past =
    found.findLast(({ date }) => date <= (ours?.date ?? today)) ?? found.findLast(({ date }) => date <= today);
  const chosen = /\bnext\b/i.test(text) ? next : (past ?? next);
  const listed = (some: Occasion[]): string => JSON.stringify(some.slice(-8).map(({ date, name }) => [date, name]));
  if (!chosen) {
    const known = [...racesAmong(...records), ...entriesAmong(records[1]).filter(({ kind }) => kind !== 'entry')];
    throw new UserError(
      `No ${ours ? 'other ' : ''}race, calendar entry or activity matches ${quoted(text)}. Give its date${known.length > 0 ? `, or one of: ${listed(known)}` : '.'}`,
    );
  }
  const others = found.filter((each) => each !== chosen).map(({ date }) => date);
  if (others.length > 0)
    note(`${quoted(text)} is taken as ${chosen.date}. It also fits ${others.slice(-5).join(', ')}.`);
  return chosen;
}

async function occasionFor(context: Context, text: string, ours?: Occasion): Promise<Occasion> {
  const dates = datesIn(text, context.today);
  if (!dates) return occasionNamed(context, text, ours);
  if (dates.from === dates.to) return occasionOn(context, dates.from);
  const like =
    ours &&
    racesAmong(...(await recordsIn(context, dates))).findLast((race) => race.date !== ours.date && isLike(race, ours));
  // A period that stands beside a build is counted back from its end.
  return like ?? { kind: 'date', date: ours ? addDays(dates.to, 1) : dates.from };
}

async function otherOccasion(context: Context, compare: string, ours: Occasion, days: number): Promise<Occasion> {
  const isPrevious = /^previous$/i.test(compare);
  if (!isPrevious && !/^last[_ ]year$/i.test(compare)) return occasionFor(context, compare, ours);
  const date = addDays(ours.date, isPrevious ? -days : -364);
  const [activities, events] = await allRecords(context);
  const like = [...racesAmong(activities, events), ...entriesAmong(events)].findLast(
    (each) =>
      each.kind !== 'entry' &&
      each.date < ours.date &&
      isLike(each, ours) &&
      (isPrevious || Math.abs(daysBetween(each.date, date)) <= SAME_SEASON_DAYS),
  );
  if (!like && ours.kind !== 'date')
    context.note(`No such earlier ${ours.kind} is recorded, so the other weeks lead up to ${date}.`);
  return like ?? { kind: 'date', date };
}

const shifted = ({ from, to }: DateRange, days: number): DateRange => ({
  from: addDays(from, days),
  to: addDays(to, days),
});

/** Both ranges are as long, and where ours has days still to come, the other stops as far from its occasion. */
export async function subjectsOf(context: Context, question: Question): Promise<[Subject, Subject?]> {
  const { today } = context;
  const { from, before, compare } = question;
  if (before) refuseInapplicable(question, ['to'], 'cannot go with before, which ends the period');
  const occasion = before ? await occasionFor(context, before) : undefined;
  const asked = occasion
    ? await pastRange(context, { from, to: addDays(occasion.date, -1) }, daysBefore(occasion))
    : await pastRange(context, question, 365);
  if (asked.from > today) throw new UserError(`That period starts on ${asked.from}, and has not begun.`);
  const range = upToToday(asked, context);
  if (!compare) return [{ range, occasion }];
  if (occasion) {
    const other = await otherOccasion(context, compare, occasion, daysBetween(range.from, occasion.date));
    return [
      { range, occasion },
      { range: shifted(range, daysBetween(occasion.date, other.date)), occasion: other },
    ];
  }
  if (/^previous$|^last[_ ]year$/i.test(compare) || datesIn(compare, today)) {
    return [{ range }, { range: comparedRange(compare, range, today, from) }];
  }
  const other = await occasionNamed(context, compare);
  return [
    { range },
    { range: daysUpTo(addDays(other.date, -1), daysBetween(range.from, range.to) + 1), occasion: other },
  ];
}

/** A build is reviewed in its race's sport, unless the race had several. */
export async function sportOfRace(context: Context, occasion: Occasion | undefined): Promise<string[] | undefined> {
  if (occasion?.kind !== 'race' || !occasion.sport) return undefined;
  const legs = racesAmong(...(await recordsIn(context, daysUpTo(occasion.date, 1))));
  const [sport = '', ...others] = new Set(legs.map((leg) => sportFamily(leg.sport ?? '')));
  const isMultisport = others.length > 0 || /athlon|ironman|70\.3/i.test(occasion.name ?? '');
  return isMultisport || !sportOf(sport).model ? undefined : [sport];
}
