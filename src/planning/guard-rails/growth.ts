// Sessions and weeks that are too big for what came before them.

import { addDays, dayCount, daysBetween, type IsoDate, startOfWeek, weekFrom, within } from '../../lib/dates.ts';
import { groupBy, present } from '../../lib/lists.ts';
import { counted } from '../../lib/text.ts';
import type { Planned } from '../../workout/planned.ts';
import { type Amount, sizeOf, sizeText, total } from '../amount.ts';
import { isHardSession, secondsFrom } from '../hard-sessions.ts';
import { costing, earlyAfter, easyAfter, layoffsOf, returnShare } from '../layoffs.ts';
import { trainingIn } from '../recent-training.ts';
import type { Flag } from './flag.ts';
import { limitsFor, mostAfter, mostOnReturn, type Span } from './limits.ts';
import {
  absorbedBefore,
  baseBefore,
  monthOf,
  mostOn,
  type Session,
  sessionsIn,
  shareOn,
  type Timeline,
} from './timeline.ts';

/** Of the growth that is allowed, and on a return of the amount that is. */
const GRAVE = 1.5;
/** Of a beginner's amount: in an athlete who is known not to do the sport, and in one of whom nothing is known. */
const GRAVE_START = { known: 3.2, unknown: 6.5 };
/** Of a beginner's amount. Up to here no jump is grave, however small the base. */
const SMALL = 2;
const LONG_LAYOFF_DAYS = 7;
/** Over the bigger of two weeks. A long session that changes its day stays under it. */
const BUNCHED = 1.5;
/** The most that a session holds from an intensity up: some minutes for anyone, or a share of the sport's week. */
const HARD_WORK = [
  { words: 'above threshold', from: { pace: 102, power: 105, hr: 102 }, minutes: 36, ofWeek: 0.12 },
  { words: 'at threshold or above', from: { pace: 97, power: 96, hr: 98 }, minutes: 65, ofWeek: 0.25 },
];

interface Step {
  sport: string;
  span: Span;
  /** A week's Monday. */
  from: IsoDate;
  amount: Amount;
  /** Set on a day's sessions taken together. */
  isDay?: boolean;
}

function stepFlag(timeline: Timeline, { sport, span, from, amount, isDay }: Step, isFirst: boolean): Flag | undefined {
  const { recent, inputs } = timeline;
  const before = absorbedBefore(timeline, sport, span, from);
  const breaks = costing(recent.breaks, sport);
  const [size, base, share] = [sizeOf(amount, sport), sizeOf(before, sport), shareOn(breaks, span, from)];
  const text = (value: number): string => sizeText(value, sport, inputs.athlete);
  const what = span === 'week' ? `a week of ${text(size)}` : `${text(size)}${isDay ? ' in one day' : ''}`;
  const over = (most: number, flag: Flag['flag'], detail: string, grave: boolean): Flag | undefined => {
    const to = span === 'week' ? addDays(from, 6) : undefined;
    return size > most + 1 ? { flag, from, to, sport, detail, grave, severity: size / most } : undefined;
  };
  const own = trainingIn(recent, sport);
  if (!own && (isFirst || base === 0)) {
    if (recent.isHidden) return undefined;
    const { starter } = limitsFor(sport)[span];
    const graveFrom = starter * GRAVE_START[recent.sports.some(({ isSure }) => isSure) ? 'known' : 'unknown'];
    return over(starter, 'no_history', `${what} with none lately`, sport === 'Run' && size > graveFrom);
  }
  const isSure = own?.isSure ?? false;
  if (share < 1) {
    const { lost } = breaks.findLast((each) => shareOn([each], span, from) < 1) ?? {};
    const most = mostOnReturn(base, share, sport, span);
    return over(
      most,
      'return_from_illness',
      `${what} on the way back from the ${lost}; ${text(most)} at most`,
      isSure && size > GRAVE * most,
    );
  }
  // A run that takes no longer than a recent one in the hills is no step up.
  if (span === 'session' && amount.seconds <= before.seconds) return undefined;
  const most = mostAfter(base, sport, span);
  const month = span === 'week' ? monthOf(timeline, sport, from) : undefined;
  const isGraveInMonth = month !== undefined && size > month.level + GRAVE * (month.most - month.level);
  if (month && (size <= most + 1 || (isGraveInMonth && month.most < most)))
    return over(
      month.most,
      'volume_jump',
      `${what}; the biggest a month before is ${text(month.level)}`,
      isGraveInMonth,
    );
  const [flag, word] =
    span === 'week' ? (['volume_jump', 'biggest'] as const) : (['long_session_jump', 'longest'] as const);
  const isCapped = size > most && base < sizeOf(baseBefore(timeline, sport, span, from), sport) - 1;
  return over(
    most,
    flag,
    `${what}; the ${word} ${isCapped ? 'that can be absorbed by then' : 'before'} is ${text(base)}`,
    isSure && size > Math.max(base + GRAVE * (most - base), SMALL * limitsFor(sport)[span].starter),
  );
}

/** Seven days across a Sunday that hold far more than either of their weeks. */
function straddleFlags(timeline: Timeline, sport: string, weeks: readonly Step[]): Flag[] {
  return weeks.flatMap(({ from: monday, amount }) => {
    const sizeFrom = (from: IsoDate): Amount => total(sessionsIn(timeline, sport, weekFrom(from)));
    const own = Math.max(sizeOf(amount, sport), sizeOf(sizeFrom(addDays(monday, -7)), sport));
    const [worst] = [2, 3, 4, 5]
      .map((back) => ({ from: addDays(monday, -back), size: sizeOf(sizeFrom(addDays(monday, -back)), sport) }))
      .sort((a, b) => b.size - a.size);
    if (!worst || worst.size <= BUNCHED * own || !trainingIn(timeline.recent, sport)?.isSure) return [];
    const base = sizeOf(absorbedBefore(timeline, sport, 'week', addDays(monday, -7)), sport);
    const [{ from, size }, most] = [worst, mostAfter(base, sport, 'week')];
    const text = (value: number): string => sizeText(value, sport, timeline.inputs.athlete);
    const detail = `${text(size)} in 7 days; the biggest week before is ${text(base)}`;
    const grave = size > base + GRAVE * (most - base);
    return size > most
      ? { flag: 'volume_jump', from, to: addDays(from, 6), sport, detail, grave, severity: size / most }
      : [];
  });
}

function sportFlags(timeline: Timeline, sport: string): Flag[] {
  const { sessions } = timeline;
  const isPlanned = ({ kind }: Session): boolean => kind === 'workout' || kind === 'target';
  const start = sessions.find(isPlanned)?.date;
  if (!start) return [];
  const singles = sessions
    .filter(({ kind }) => kind === 'workout')
    .map((amount): Step => ({ sport, span: 'session', from: amount.date, amount }));
  // A race comes on top of its week.
  const trained = sessions.filter(({ kind }) => kind !== 'race');
  const weeks = [...groupBy(trained, ({ date }) => startOfWeek(date))]
    .filter(([, own]) => own.some(isPlanned))
    .map(([from, own]): Step => ({ sport, span: 'week', from, amount: total(own) }));
  const judged = (steps: readonly Step[], record = timeline): Flag[] =>
    present(steps.map((step) => stepFlag(record, step, step.from < addDays(start, 7))));
  const flags = judged(singles);
  // A day with several sessions is set beside the biggest days before it.
  const days = [...groupBy(trained, ({ date }) => date).values()];
  const doubles = days.flatMap((own): Step[] => {
    const { date = '' } = own.find(({ kind }) => kind === 'workout') ?? {};
    const isNew = date && own.length > 1 && !flags.some(({ from }) => from === date);
    return isNew ? [{ sport, span: 'session', from: date, amount: total(own), isDay: true }] : [];
  });
  const daily = days.flatMap((own) => own.slice(-1).map((last) => ({ ...last, ...total(own) })));
  const races = sessions.filter(({ kind }) => kind === 'race');
  return [
    ...flags,
    ...judged(doubles, { ...timeline, sessions: [...daily, ...races] }),
    ...judged(weeks),
    ...straddleFlags({ ...timeline, sessions: trained }, sport, weeks),
  ];
}

function hardReturnFlags({ sessions, recent, inputs }: Timeline): Flag[] {
  return sessions.flatMap(({ kind, date, sport, event }): Flag[] => {
    const layoff = kind === 'workout' ? easyAfter(costing(recent.breaks, sport), date) : undefined;
    if (!layoff || !event || !isHardSession(event, inputs.athlete)) return [];
    const [out, since] = [dayCount(layoff), daysBetween(layoff.to, date)];
    const detail = `hard, ${counted(since, 'day')} after the ${layoff.lost}`;
    return [{ flag: 'return_from_illness', from: date, sport, detail, grave: out >= LONG_LAYOFF_DAYS && since <= 3 }];
  });
}

/** Never grave, or an illness could not be entered without a conflict. */
export function unwellRaceFlags(timeline: Timeline): Flag[] {
  const { sessions, inputs } = timeline;
  const layoffs = layoffsOf(inputs.events);
  const flags = sessions.flatMap((session): Flag[] => {
    const { kind, date, sport } = session;
    const own = kind === 'race' ? costing(layoffs, sport) : [];
    const during = own.find((layoff) => within(date, layoff));
    const lately = own.findLast(
      (layoff) =>
        layoff.to < date && (returnShare([layoff], date) < 1 || daysBetween(layoff.to, date) <= dayCount(layoff)),
    );
    const isTooLong = lately && sizeOf(session, sport) > sizeOf(mostOn(timeline, sport, 'session', date), sport);
    const layoff = during ?? earlyAfter(own, date, true) ?? (isTooLong ? lately : undefined);
    if (!layoff) return [];
    const when = during ? 'during' : `${counted(daysBetween(layoff.to, date), 'day')} after`;
    const detail = `a race ${when} the ${dayCount(layoff)}-day ${layoff.cause}; ask whether to start`;
    return [{ flag: 'return_from_illness', from: date, detail, barsRace: true }];
  });
  return [...new Map(flags.map((flag) => [flag.from, flag])).values()];
}

/** Where a workout holds more hard work than its sport's week can carry. */
export function hardWorkFlag(timeline: Timeline, sport: string, date: IsoDate, workout: Planned): Flag | undefined {
  const { recent, inputs } = timeline;
  if (sport === 'Swim' || !trainingIn(recent, sport)?.isSure) return undefined;
  const flags = HARD_WORK.flatMap(({ words, from, minutes: least, ofWeek }): Flag[] => {
    const seconds = secondsFrom(workout, inputs.athlete, from);
    if (seconds <= 60 * least) return [];
    const most = Math.max(60 * least, ofWeek * baseBefore(timeline, sport, 'week', startOfWeek(date)).seconds);
    const detail = `${Math.round(seconds / 60)} min ${words}; the athlete's week carries ${Math.round(most / 60)} at most`;
    const severity = seconds / most;
    return severity > 1
      ? [{ flag: 'too_much_intensity', from: date, sport, detail, grave: severity > GRAVE, severity }]
      : [];
  });
  return flags.sort((a, b) => (b.severity ?? 0) - (a.severity ?? 0))[0];
}

export function growthFlags(timeline: Timeline): Flag[] {
  const bySport = [...groupBy(timeline.sessions, ({ sport }) => sport)];
  return [
    ...bySport.flatMap(([sport, own]) => sportFlags({ ...timeline, sessions: own }, sport)),
    ...hardReturnFlags(timeline),
    ...unwellRaceFlags(timeline),
    ...present(
      timeline.sessions.map(({ kind, sport, date, event }) =>
        kind === 'workout' && event ? hardWorkFlag(timeline, sport, date, event) : undefined,
      ),
    ),
  ];
}
