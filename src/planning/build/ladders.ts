// Which set comes next in one sport, and on which rung of its ladder.

import { breakdownOf } from '../../analysis/feasibility.ts';
import type { OutlineWeek, SportOutline } from './outline.ts';
import type { Progression } from './progressions.ts';
import { type MainSet, mainSet, type RaceEffort } from './sessions.ts';

/** Of what a progression may take of the week: when it first comes, and in a taper. */
const FIRST_RUNG = 0.65;
/** A triathlete's other sports carry part of the easy work. */
const BESIDE_OTHERS = 1.35;

export class Ladders {
  readonly #outline: SportOutline;
  readonly #race: RaceEffort;
  readonly #sets = new Map<Progression, MainSet[]>();
  readonly #rungs = new Map<Progression, number>();
  readonly #turns = new Map<unknown, number>();

  constructor(outline: SportOutline, race: RaceEffort) {
    this.#outline = outline;
    this.#race = race;
  }

  /** The rungs that are within the athlete, from the lowest. */
  setsOf(progression: Progression): MainSet[] {
    const { style } = this.#outline;
    const sets =
      this.#sets.get(progression) ??
      progression.rungs
        .map((rung) => mainSet(style, progression, rung, this.#race))
        .filter(({ steps }) => !breakdownOf(steps, style.context));
    this.#sets.set(progression, sets);
    return sets;
  }

  /** The highest rung that the session and the week allow, at most one above the last. */
  climb(progression: Progression, size: number, week: number, isLight: boolean): MainSet | undefined {
    const { style, isAlone } = this.#outline;
    const last = this.#rungs.get(progression);
    const most =
      progression.ofWeek *
      week *
      (isAlone || style.sport === 'Swim' ? 1 : BESIDE_OTHERS) *
      (last === undefined || isLight ? FIRST_RUNG : 1);
    const reach = last === undefined ? Math.ceil(progression.rungs.length / (isLight ? 1 : 2)) : last + 2;
    const sets = this.setsOf(progression).slice(0, reach);
    const rung = sets.findLastIndex((set, index) => set.least <= size + 1 && (index === 0 || set.work <= most));
    // An athlete who can climb no further goes back a rung and up again, and does not repeat one session week after week.
    const chosen = rung === last && rung > 2 && !isLight ? rung - 1 : rung;
    if (chosen >= 0 && !isLight) this.#rungs.set(progression, chosen);
    return sets[chosen];
  }

  /** The progressions for a week's hard days, in order. A loading or taper week has up to `count`. */
  forHardDays({ kind, phase, isLeadIn }: OutlineWeek, count: number): Progression[] {
    const { programme, style } = this.#outline;
    if (kind === 'race') return [programme.raceWeek];
    if (phase === 'Transition' || isLeadIn) return [];
    if (kind === 'recovery')
      return programme.test && style.basis && this.#turn('test') % 2 === 0 ? [programme.test] : [];
    if (kind !== 'load' && kind !== 'taper') return [];
    return programme.hard.slice(0, count).flatMap(({ [phase]: own }) => own?.[this.#turn(own) % own.length] ?? []);
  }

  #turn(key: unknown): number {
    const turn = this.#turns.get(key) ?? 0;
    this.#turns.set(key, turn + 1);
    return turn;
  }
}
