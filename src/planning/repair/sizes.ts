// Sessions and weeks that are too much for where they now stand: after a break, after missed work, or near a race.

import { reviewCalendar } from '../../analysis/compliance.ts';
import { addDays, dayCount, daysBetween, type IsoDate, startOfWeek } from '../../lib/dates.ts';
import { groupBy } from '../../lib/lists.ts';
import { sum } from '../../lib/numbers.ts';
import { counted } from '../../lib/text.ts';
import type { CalendarEvent } from '../../training/records/calendar.ts';
import { NOTHING, sizeOf, sizeText, total } from '../amount.ts';
import { breaksToMind, mostGently, restingAfter } from '../build/room.ts';
import { HARD_BEFORE_S, mostNearRace, raceFlags, whenOf } from '../guard-rails/around-races.ts';
import type { Span } from '../guard-rails/limits.ts';
import { limitFlags } from '../guard-rails/rhythm.ts';
import { asUsedToOn } from '../guard-rails/standing.ts';
import { mostOn, type Session, timelineOf } from '../guard-rails/timeline.ts';
import { hardSeconds } from '../hard-sessions.ts';
import { type Break, costing, earlyAfter, type Lost } from '../layoffs.ts';
import { trainingIn } from '../recent-training.ts';
import { amountIn, familyOf } from '../workout-amount.ts';
import type { Mending } from './mending.ts';
import { resized } from './resize.ts';
import { isTaxing } from './taxing.ts';

/** For some weeks after one, training grows only as gently as in a built plan. */
interface Setback extends Lost {
  sport?: string;
  text: string;
}

const REJOIN_DAYS = 56;
const MISSED_DAYS = 21;
/** So little over gentle growth is not worth an edit. */
const TOLERANCE = 1.06;
/** Of what the guard rails allow near a race, what a session that broke it is cut to. */
const NEAR_RACE = { eve: 0.33, other: 0.5, earlier: 0.7 };
const LONG_S = 5400;
/** The hard work that a session may hold in the later part of a return. */
const SHORT_SET_S = 900;
/** A week that is cut to less than this is a light one, with nothing hard. */
const STILL_KEY = 0.8;

function setbacksOf(mending: Mending, breaks: readonly Break[]): Setback[] {
  const { inputs, recent } = mending;
  const { athlete, events, today } = inputs;
  const undone = reviewCalendar(inputs, { from: addDays(today, -MISSED_DAYS), to: today }).flatMap(
    ({ status, event }) => (event && (status === 'missed' || status === 'excused') ? event : []),
  );
  const isOverDay = (event: CalendarEvent): boolean =>
    limitFlags([event], athlete, events).length > 0 || mending.secondsOf(event) > mending.limitFor(event);
  const cut = mending.mends.flatMap(({ before, after }) =>
    before && (after ?? before).date === before.date && isOverDay(before) ? before : [],
  );
  const missed = [...undone, ...cut].flatMap((event) => {
    const { date } = event;
    const sport = familyOf(event);
    const isStep =
      sizeOf(amountIn(event, recent), sport) > sizeOf(trainingIn(recent, sport)?.longest ?? NOTHING, sport);
    const text = `the long session of ${date} ${date > today ? 'is lost' : 'was missed'}`;
    return isStep ? { from: date, to: addDays(date, REJOIN_DAYS), sport, text } : [];
  });
  const lost = breaks.map((each) => ({
    spares: each.spares,
    from: each.to,
    to: addDays(each.to, dayCount(each) < 4 ? 2 : REJOIN_DAYS + dayCount(each)),
    text: `building back after the ${each.lost}`,
  }));
  return [...lost.toReversed(), ...missed];
}

/** Cuts workouts to a share of their time together. The easy ones give way first, and one goes before all become tiny. */
export function cutBack(
  mending: Mending,
  events: readonly CalendarEvent[],
  share: number,
  reason: string,
): Map<CalendarEvent, CalendarEvent | undefined> {
  const { recent } = mending;
  const size = (event: CalendarEvent | undefined): number => mending.secondsOf(event);
  const cuts = new Map<CalendarEvent, CalendarEvent | undefined>();
  const bySize = events.toSorted((a, b) => size(a) - size(b));
  const easy = bySize.slice(0, -1).filter((event) => mending.givesWay(event) && !isTaxing(event, recent.athlete));
  const excess = (1 - share) * sum(events.map(size));
  const chosen = excess <= sum(easy.map(size)) / 2 ? easy : bySize;
  let whole = sum(chosen.map(size));
  let allowed = whole - excess;
  const dropped = events.length > 3 && excess > size(easy[0]) ? easy[0] : undefined;
  // Smallest first, so that what rounding takes from one is left to the next, and the long session is cut least.
  for (const event of chosen) {
    const part = Math.max(0, allowed / whole);
    const isTiny = part < 0.9 && part * size(event) < 1500 && whole > size(event);
    const after =
      isTiny || event === dropped ? undefined : part >= 1 ? event : resized(event, part, part < STILL_KEY, recent);
    [allowed, whole] = [allowed - size(after), whole - size(event)];
    if (after === event) continue;
    mending.replace(event, after, reason);
    cuts.set(event, after);
  }
  return cuts;
}

function keepOffRaces(mending: Mending): void {
  const [timeline, { recent }] = [timelineOf(mending.inputs), mending];
  for (const race of timeline.races)
    for (const { flag, from, to, sport = '', severity = 1 } of raceFlags(timeline, race)) {
      const own = mending.open.filter(
        (event) => familyOf(event) === sport && event.date >= from && event.date <= (to ?? from),
      );
      const before = daysBetween(from, race.date);
      if (to) {
        // Single sessions are cut first, and the week is judged again.
        if (raceFlags(timelineOf(mending.inputs), race).some((still) => still.to && still.sport === sport))
          cutBack(mending, own, 0.6 / severity, `tapering for the race on ${race.date}`);
        continue;
      }
      const part = before > 6 ? NEAR_RACE.earlier : before === 1 ? NEAR_RACE.eve : NEAR_RACE.other;
      for (const event of own) {
        const share = Math.min(1, (part * mostNearRace(race, sport, before)) / sizeOf(amountIn(event, recent), sport));
        const isOff = before === 0 || (flag === 'after_race' && restingAfter([race], from));
        if (isOff) mending.replace(event, undefined, whenOf(before, race));
        else if (share < 1 || isTaxing(event, recent.athlete))
          mending.cut(event, share, before <= HARD_BEFORE_S.length, whenOf(before, race));
      }
    }
}

/** One pass in date order, so that each cut counts for what follows. A sport with no recorded training is left alone. */
export function fitSizes(mending: Mending): void {
  keepOffRaces(mending);
  const [timeline, { recent }] = [timelineOf(mending.inputs), mending];
  const breaks = breaksToMind(timeline.inputs);
  const setbacks = setbacksOf(mending, breaks);
  const isOpen = (session: Session): session is Session & { event: CalendarEvent } =>
    session.kind === 'workout' && session.event !== undefined && mending.isOpen(session.event);
  const update = (session: Session, event: CalendarEvent | undefined): void => {
    Object.assign(session, event ? amountIn(event, recent) : NOTHING, { event });
  };
  /** The share of an amount that may stay, and why no more. */
  function allowed(sport: string, span: Span, date: IsoDate, size: number): { share: number; reason: string } {
    if (!trainingIn(recent, sport) || recent.isHidden) return { share: 1, reason: '' };
    const last = span === 'week' ? addDays(date, 6) : date;
    const setback = costing(setbacks, sport).find(
      (each) => each.from < last && date <= each.to && (each.sport ?? sport) === sport,
    );
    const [alarm, gentle] = [
      sizeOf(mostOn(asUsedToOn(timeline, sport, date), sport, span, date), sport),
      mostGently(timeline, breaks, sport, span, date),
    ];
    const isOver = size > alarm + 1 || (setback !== undefined && size > TOLERANCE * gentle);
    const most = `${sizeText(gentle, sport, recent.athlete)} ${span === 'week' ? 'this week' : 'at most'}`;
    return {
      share: isOver ? gentle / size : 1,
      reason: `${setback?.text ?? 'too big a step from the training before it'}: ${most}`,
    };
  }

  for (const [monday, week] of groupBy(timeline.sessions, ({ date }) => startOfWeek(date))) {
    for (const session of week.filter(isOpen)) {
      const { date, sport, event } = session;
      const { share, reason } = allowed(sport, 'session', date, sizeOf(session, sport));
      const back = earlyAfter(costing(breaks, sport), date, hardSeconds(event, recent.athlete) <= SHORT_SET_S);
      const isTooHard = back !== undefined && isTaxing(event, recent.athlete);
      if (share === 1 && !isTooHard) continue;
      const why = isTooHard ? `too hard ${counted(daysBetween(back.to, date), 'day')} after the ${back.lost}` : reason;
      update(session, mending.cut(event, share, isTooHard || session.seconds > LONG_S, why));
    }
    for (const [sport, own] of groupBy(
      week.filter(({ kind }) => kind !== 'race'),
      (session) => session.sport,
    )) {
      const [open, size] = [own.filter(isOpen), sizeOf(total(own), sport)];
      const { share, reason } = open.length > 0 ? allowed(sport, 'week', monday, size) : { share: 1, reason: '' };
      if (share === 1) continue;
      const workouts = open.map(({ event }) => event);
      const cuts = cutBack(mending, workouts, 1 - ((1 - share) * size) / sizeOf(total(open), sport), reason);
      for (const session of open) if (cuts.has(session.event)) update(session, cuts.get(session.event));
    }
  }
}
