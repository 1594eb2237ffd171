// One sport through a plan: how much each week and its long session hold, going by what the weeks before came to.

import { clamp, sum } from '../../lib/numbers.ts';
import { sizeOf, total } from '../amount.ts';
import type { Session } from '../guard-rails/timeline.ts';
import { longSession } from '../season/long-session.ts';
import { type LongDays, longOpening, type Opening } from './days.ts';
import type { Diary } from './diary.ts';
import { Ladders } from './ladders.ts';
import type { OutlineWeek, SportOutline } from './outline.ts';
import { SessionWriter } from './session-writer.ts';
import type { RaceEffort } from './sessions.ts';
import { SIZES } from './sizes.ts';
import { roundedDown, SMALLEST } from './style.ts';
import { type Budget, WeekParts } from './week-parts.ts';

/** The most that the long session is of the week's others together, where those are short of time. */
const OVER_OTHERS = 1.85;

export class SportWeeks {
  readonly #diary: Diary;
  readonly #outline: SportOutline;
  readonly #ladders: Ladders;
  readonly #writer: SessionWriter;
  /** What the loading weeks and their long sessions really came to. */
  readonly #reached: { week: number; long: number }[] = [];
  #followsTuneUp = false;

  constructor(diary: Diary, outline: SportOutline, race: RaceEffort) {
    this.#diary = diary;
    this.#outline = outline;
    this.#ladders = new Ladders(outline, race);
    this.#writer = new SessionWriter(diary, outline.style, this.#ladders, race);
  }

  #lately(part: 'week' | 'long'): number {
    const sizes = this.#reached.slice(-3).map((each) => each[part]);
    return Math.max(0, ...sizes) || (part === 'week' ? this.#outline.start : this.#outline.long.start);
  }

  #usualLeast(): number {
    const [{ style }, week] = [this.#outline, this.#lately('week')];
    const [least, most] = SIZES[style.sport].usualLeast;
    const forBeginner = Math.max(week / 4, 1.25 * SMALLEST[style.sport]);
    return roundedDown(style, Math.min(forBeginner, clamp(week / (style.sport === 'Run' ? 9 : 6), least, most)));
  }

  #longFor(week: OutlineWeek): number {
    const { long, style, isAlone } = this.#outline;
    if (week.isLeadIn) return week.share * long.start;
    // A triathlete's longest runs come in the weeks between the longest rides.
    const isBetween = style.sport === 'Run' && !isAlone && long.loads > 6;
    const [loadsLeft, loads] = [week.loadsLeft - Number(isBetween), long.loads - Number(isBetween)];
    const size = longSession(
      { ...week, loadsLeft },
      { ...long, loads },
      {
        longest: this.#lately('long'),
        followsTuneUp: this.#followsTuneUp,
      },
    );
    // What the athlete does every week is nothing to step back from.
    return week.kind === 'load' && !this.#followsTuneUp ? Math.max(size, Math.min(long.start, long.taxing)) : size;
  }

  #hardCount({ amount }: Budget, free: readonly Opening[], theirs: readonly Session[], isLongHard: boolean): number {
    const { sport } = this.#outline.style;
    const mayHoldTwo =
      amount >= SIZES[sport].twoHard && free.length >= (sport === 'Run' ? 4 : 2) && this.#reached.length > 0;
    const usual = mayHoldTwo && !isLongHard && !this.#followsTuneUp ? 2 : 1;
    const taken = new Set(theirs.map(({ date }) => date).filter((date) => this.#diary.hardOn(date).includes(sport)));
    return free.filter(({ role }) => role === 'hard').length || Math.max(0, usual - taken.size);
  }

  /** Writes the sport's sessions of a week into the diary. `damping` scales the week's amount. */
  plan(week: OutlineWeek, index: number, all: readonly Opening[], longOn: LongDays, damping: number): void {
    const [diary, { style, amounts }] = [this.#diary, this.#outline];
    const [{ sport }, isRaceWeek] = [style, week.kind === 'race'];
    const openings = all.filter(({ family, workout }) => family === sport && !workout);
    const room = diary.roomIn(week.monday, sport);
    const theirs = room.sessions.filter(({ kind }) => kind !== 'race' || !isRaceWeek);
    const [lately, least] = [this.#lately('week'), this.#usualLeast()];
    const light = week.kind === 'load' ? Number.POSITIVE_INFINITY : week.share * lately;
    const amount = damping * Math.min(amounts[index] ?? 0, light, room.week);
    // However much of its week a race takes, some training leads up to it.
    const isRaceAlone = theirs.length > 0 && theirs.every(({ kind }) => kind === 'race');
    const left = Math.max(amount - sizeOf(total(theirs), sport), isRaceAlone ? least * (1 + damping) : 0);

    const sessions = Math.max(1, openings.filter(({ role }) => role !== 'brick').length + theirs.length);
    // The long session takes what the other days have no time for.
    const others = sum(
      openings
        .filter(({ role }) => role !== 'long')
        .map(({ seconds }) => roundedDown(style, Math.min(amount, seconds * style.rate))),
    );
    const unplaced = Math.min(OVER_OTHERS * others, left - others) / (amount || 1);
    const longShare = week.isLeadIn ? 1 : Math.max(SIZES[sport].longOfWeek, 1.2 / sessions, unplaced);
    const even = week.kind === 'load' ? Math.min((1.2 * amount) / sessions, this.#outline.long.peak) : 0;
    const long = Math.min(Math.max(damping * this.#longFor(week), even, least), longShare * amount);
    const beside = (sport === 'Swim' ? 1 : 0.75) * Math.max(long, isRaceWeek ? this.#lately('long') : 0);
    // Other sessions stay well under the long one, unless the week has too few days for that.
    const most = Math.max(1.5 * least, week.isLeadIn ? 0 : Math.max(beside, Math.min(long, (1.1 * amount) / sessions)));

    const budget = {
      week,
      openings,
      amount,
      left,
      lately,
      longest: this.#lately('long'),
      least,
      most,
      mostOn: room.on,
    };
    const parts = new WeekParts(diary, this.#outline, this.#ladders, budget, longOn);
    const hasLong =
      isRaceWeek ||
      theirs.some((one) => sizeOf(one, sport) >= 0.8 * long || (one.kind === 'race' && week.kind === 'tune-up'));
    const longDay = hasLong ? undefined : longOpening(diary, openings, all, long / style.rate);
    const longSet = longDay && parts.addLong(longDay, long);
    if ((isRaceWeek ? lately : amount) >= SIZES[sport].oneHard) {
      const count = this.#hardCount(budget, parts.free, theirs, longSet !== undefined);
      for (const progression of this.#ladders.forHardDays(week, count)) parts.addHard(progression);
    }
    parts.addEasy();
    const before = diary.timeline.sessions.length;
    this.#writer.write(parts.sized(), budget, parts.longOn);

    this.#followsTuneUp = week.kind === 'tune-up';
    if (week.kind !== 'load') return;
    const sizes = [...room.sessions, ...diary.timeline.sessions.slice(before)].map((one) => sizeOf(one, sport));
    this.#reached.push({ week: sum(sizes), long: Math.max(0, ...sizes) });
  }
}
