// One sport's week as sessions: the long one first, then the hard ones, and easy ones for what is left.

import { addDays, type IsoDate } from '../../lib/dates.ts';
import { clamp, sum } from '../../lib/numbers.ts';
import { solveRising } from '../../lib/solve.ts';
import { writeWorkout } from '../../workout/write.ts';
import { hardWorkFlag } from '../guard-rails/growth.ts';
import { inProportion, leastOn, weightOf } from './day-shares.ts';
import { hardOpenings, type LongDays, mayBeHard, type Opening } from './days.ts';
import type { Diary } from './diary.ts';
import type { Role } from './given-week.ts';
import type { Ladders } from './ladders.ts';
import type { OutlineWeek, SportOutline } from './outline.ts';
import { type Progression, SWIM_SETS } from './progressions.ts';
import type { MainSet } from './sessions.ts';
import { SIZES } from './sizes.ts';
import { grainOf, roundedDown, SMALLEST } from './style.ts';

export interface Part {
  opening: Opening;
  role: Role;
  least: number;
  most: number;
  /** Its claim on what the others leave. */
  weight: number;
  set?: MainSet;
}

/** Sizes are metres, or seconds on the bike. */
export interface Budget {
  week: OutlineWeek;
  openings: readonly Opening[];
  /** The whole week, and what people's own sessions leave of it. */
  amount: number;
  left: number;
  /** The size of the last loading weeks, and of their longest session. */
  lately: number;
  longest: number;
  /** The bounds of an ordinary session. */
  least: number;
  most: number;
  /** What gentle growth allows a session. */
  mostOn(date: IsoDate): number;
}

const BRICK_M = { least: 2000, most: 8000 };
/** The most that a hard session takes over its day's proportion, to hold its set. */
const FOR_SET = 1.2;

export class WeekParts {
  readonly #diary: Diary;
  readonly #outline: SportOutline;
  readonly #ladders: Ladders;
  readonly #budget: Budget;
  readonly #longOn: LongDays;
  readonly #parts: Part[] = [];
  /** The most that each day can take. */
  readonly #room: Map<Opening, number>;

  constructor(diary: Diary, outline: SportOutline, ladders: Ladders, budget: Budget, longOn: LongDays) {
    this.#diary = diary;
    this.#outline = outline;
    this.#ladders = ladders;
    this.#budget = budget;
    this.#longOn = longOn;
    this.#room = new Map(budget.openings.map((opening) => [opening, this.#roomOn(opening)]));
  }

  get free(): Opening[] {
    return this.#budget.openings.filter((opening) => !this.#parts.some((part) => part.opening === opening));
  }

  get #spare(): number {
    return this.#budget.left - sum(this.#parts.map(({ least }) => least));
  }

  /** The long days, with this sport's where it was really put. */
  readonly longOn: LongDays = (date) => {
    const [{ sport }, { monday }] = [this.#outline.style, this.#budget.week];
    const isLong =
      sport !== 'Swim' && this.#parts.some(({ role, opening }) => role === 'long' && opening.date === date);
    return [
      ...this.#longOn(date).filter((each) => each !== sport || date < monday || date > addDays(monday, 6)),
      ...(isLong ? [sport] : []),
    ];
  };

  #roomOn({ date, seconds, isEve }: Opening): number {
    const { style } = this.#outline;
    const { opener, raceWeek } = SIZES[style.sport];
    const isShort = isEve || this.#diary.daysToRace(date, ['RACE_A', 'RACE_B']) === 1;
    const days = this.#diary.daysToRace(date);
    const near = isShort ? opener : days < 6 ? raceWeek * (days <= 3 ? 0.73 : 1) : Number.POSITIVE_INFINITY;
    return roundedDown(style, Math.min(seconds * style.rate, near, this.#budget.mostOn(date)));
  }

  #within(opening: Opening, ...sizes: number[]): number {
    return Math.min(this.#room.get(opening) ?? 0, ...sizes);
  }

  #inProportion(opening: Opening): number {
    const long = this.#parts.find(({ role }) => role === 'long');
    return inProportion(opening, this.#budget, this.#outline, long);
  }

  /** What the athlete's other usual days need, which a hard session leaves them unless it was asked for. */
  #keptFrom(hard: Opening): number {
    const others =
      hard.role || this.#budget.week.kind === 'race' ? [] : this.free.filter((each) => each !== hard && each.usual);
    return sum(others.map((each) => leastOn(each, this.#budget, this.#outline)));
  }

  #longPart(opening: Opening, size: number): Part {
    const [{ programme, style }, { week, amount, lately }] = [this.#outline, this.#budget];
    const part: Part = { opening, role: 'long', least: size, most: size, weight: 0 };
    const isFree = mayBeHard(this.#diary, this.#longOn, { ...opening, role: 'long' });
    if (week.kind === 'tune-up' && isFree) {
      const most = this.#within(opening, 0.55 * lately);
      const isCarried = (set?: MainSet): boolean => {
        const description = set && writeWorkout(set.steps, style.context);
        const workout = { category: 'WORKOUT', sport: opening.sport, description };
        return set !== undefined && !hardWorkFlag(this.#diary.timeline, style.sport, opening.date, workout);
      };
      const set = programme.tuneUps?.map((each) => this.#ladders.climb(each, most, amount, true)).find(isCarried);
      if (set) return { ...part, set, least: set.least, most: set.least };
    }
    const turns = week.phase === 'Transition' ? [] : (programme.inLong[week.phase] ?? []);
    const isSwim = style.sport === 'Swim';
    const progression =
      (week.kind === 'load' || week.kind === 'taper') && isFree ? turns[week.loadsLeft % turns.length] : undefined;
    const chosen = progression ?? (isSwim ? SWIM_SETS.endurance : undefined);
    // Much of a long ride or run stays easy.
    const room = isSwim ? size : 0.75 * size;
    return { ...part, set: chosen && this.#ladders.climb(chosen, room, amount, week.kind !== 'load' && !isSwim) };
  }

  /** Gives the set inside it, if it has one. */
  addLong(opening: Opening, wanted: number): MainSet | undefined {
    const { style } = this.#outline;
    const size = roundedDown(style, this.#within(opening, wanted + grainOf(style, wanted) / 2, this.#budget.left));
    if (size < SMALLEST[style.sport]) return undefined;
    const part = this.#longPart(opening, size);
    this.#parts.push(part);
    const { set } = part;
    // A tune-up keeps the days after it easy too.
    const days = !set ? [] : !set.progression.isRace ? [0] : set.work > 15_000 ? [0, 1, 2] : [0, 1];
    for (const offset of days) this.#diary.markHard(addDays(opening.date, offset), style.sport);
    return set;
  }

  /** On the best day that has room for it, if any has. */
  addHard(progression: Progression): void {
    const [{ style }, { week, amount, lately, least: usual, most }] = [this.#outline, this.#budget];
    const smallest = (this.#ladders.setsOf(progression)[0]?.least ?? 0) + grainOf(style, usual);
    const [spare, others] = [this.#spare, this.free.filter(({ role }) => role !== 'brick').length - 1];
    const isRaceWeek = week.kind === 'race';
    const fair = Math.max(spare - others * usual, ((isRaceWeek ? 1.6 : 1.25) * spare) / (others + 1), smallest);
    for (const opening of hardOpenings(this.#diary, this.longOn, this.free, style.sport)) {
      const own = this.#inProportion(opening);
      const allowed = Math.min(spare - this.#keptFrom(opening), fair, Math.max(smallest, FOR_SET * own));
      const room = roundedDown(style, this.#within(opening, allowed));
      const set = this.#ladders.climb(progression, room, isRaceWeek ? lately / 2 : amount, week.kind !== 'load');
      if (!set) continue;
      const least = roundedDown(style, set.least + grainOf(style, set.least) - 2);
      const padded = opening.usual ? Math.min(own, Math.max(most, opening.usual)) : Math.min(most, 1.4 * least);
      const weight = opening.usual ? weightOf(opening, this.#budget) : 1.15;
      this.#parts.push({
        opening,
        role: 'hard',
        set,
        least,
        most: Math.max(least, this.#within(opening, padded)),
        weight,
      });
      this.#diary.markHard(opening.date, style.sport);
      return;
    }
  }

  #easyPart(opening: Opening): Part {
    const [{ style }, { week, amount, least: usual }] = [this.#outline, this.#budget];
    const [{ sport }, { date, role, isEve }] = [style, opening];
    const own = Math.max(SMALLEST[sport], opening.usual ?? usual);
    const ordinary = Math.max(this.#budget.most, week.share * own);
    const grown = Math.max(Math.min(usual, own), this.#inProportion(opening)) + grainOf(style, own) / 2;
    const most = this.#within(opening, ordinary, grown);
    if (role === 'brick') {
      const wanted = clamp(amount * (week.phase === 'Base' ? 0.1 : 0.17), BRICK_M.least, BRICK_M.most);
      const size = Math.min(most, roundedDown(style, wanted));
      return { opening, role, least: size, most: size, weight: 3 };
    }
    const isTired =
      this.#diary.hardOn(date, -1).includes(sport) ||
      [-1, 1].some((offset) => this.longOn(addDays(date, offset)).includes(sport));
    const least = Math.min(most, isEve ? 1.25 * SMALLEST[sport] : leastOn(opening, this.#budget, this.#outline));
    return {
      opening,
      role: 'easy',
      least: roundedDown(style, least + grainOf(style, least) / 2),
      most,
      weight: isEve ? 2 : weightOf(opening, this.#budget) * (isTired && !opening.usual ? 0.75 : 1),
    };
  }

  /** Fewer sessions of a useful size are better than many tiny ones. */
  addEasy(): void {
    const { style } = this.#outline;
    const smallest = SMALLEST[style.sport];
    for (const part of this.free.map((opening) => this.#easyPart(opening)).sort((a, b) => b.weight - a.weight)) {
      const { isEve } = part.opening;
      const room = isEve ? part.least : roundedDown(style, Math.max(0, this.#spare + 1));
      const least = Math.min(part.least, part.most, room);
      const isWorthIt = part.most >= (part.role === 'brick' ? 1500 : smallest);
      if (isWorthIt && (isEve || least >= Math.max(0.7 * part.least, Math.min(part.least, smallest))))
        this.#parts.push({ ...part, least });
    }
  }

  /** In date order, at round sizes between each part's least and most that add up to no more than what is left. */
  sized(): (Part & { size: number })[] {
    const parts = this.#parts.toSorted((a, b) => a.opening.date.localeCompare(b.opening.date));
    const { left } = this.#budget;
    const shareOf = ({ least, most, weight }: Part, scale: number): number => clamp(scale * weight, least, most);
    const scale = solveRising((tried) => sum(parts.map((part) => shareOf(part, tried))), left, 0, 2 * left);
    let carried = 0;
    return parts.map((part) => {
      const share = shareOf(part, scale) + carried;
      const size = Math.max(part.least, roundedDown(this.#outline.style, Math.min(share + 1, part.most)));
      carried = share - size;
      return { ...part, size };
    });
  }
}
