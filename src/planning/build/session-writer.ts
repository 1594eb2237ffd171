// What each session of a week holds, written into the diary as a workout.

import { addDays } from '../../lib/dates.ts';
import { workoutContext } from '../../workout/context.ts';
import { totalsOfSteps } from '../../workout/planned.ts';
import { writeDocument } from '../../workout/write.ts';
import type { LongDays, Opening } from './days.ts';
import type { Diary, NewSession } from './diary.ts';
import type { Ladders } from './ladders.ts';
import { SWIM_SETS } from './progressions.ts';
import { brickSession, easySession, livelySession, type RaceEffort, setSession, type Written } from './sessions.ts';
import { grainOf, SMALLEST, type Style } from './style.ts';
import type { Budget, Part } from './week-parts.ts';

type Sized = Part & { size: number };

export class SessionWriter {
  readonly #diary: Diary;
  readonly #style: Style;
  readonly #ladders: Ladders;
  readonly #race: RaceEffort;
  /** Over half of a long plan's sessions repeat an earlier one. */
  readonly #texts = new Map<string, string>();

  constructor(diary: Diary, style: Style, ladders: Ladders, race: RaceEffort) {
    this.#diary = diary;
    this.#style = style;
    this.#ladders = ladders;
    this.#race = race;
  }

  /** The first easy session on fresh legs has some short bursts. */
  write(parts: readonly Sized[], budget: Budget, longOn: LongDays): void {
    const firstEasy = parts.find(
      ({ role, opening: { date, isSecond } }) =>
        role === 'easy' && !isSecond && this.#diary.hardOn(date, -1).length + longOn(addDays(date, -1)).length === 0,
    );
    for (const part of parts) this.#diary.add(this.#fitted(part, part === firstEasy, budget));
  }

  /** Sizes go by easy pace, so a session with slower steps may need to be a little smaller to fit its day. */
  #fitted(part: Sized, isFirstEasy: boolean, budget: Budget): NewSession {
    const session = this.#sessionOf(part, this.#contentOf(part, isFirstEasy, budget));
    const size = part.size - grainOf(this.#style, part.size - 1);
    const isOver =
      (session.moving_s ?? 0) > part.opening.seconds && size >= (part.set?.least ?? SMALLEST[this.#style.sport] / 2);
    return isOver ? this.#fitted({ ...part, size }, isFirstEasy, budget) : session;
  }

  #contentOf({ opening, role, set, size }: Sized, isFirstEasy: boolean, { week, lately }: Budget): Written {
    const [diary, style, { date, isEve = false }] = [this.#diary, this.#style, opening];
    if (set) return setSession(style, size, set, role === 'long');
    if (role === 'brick') {
      const atRaceEffort =
        diary.hardOn(date).includes('Ride') && [-1, 1].every((offset) => !diary.hardOn(date, offset).includes('Run'));
      if (atRaceEffort) diary.markHard(date, 'Run');
      return brickSession(style, size, atRaceEffort ? this.#race : undefined);
    }
    if (style.sport === 'Swim') {
      const drills = this.#ladders.climb(SWIM_SETS.technique, size - 200, lately, false);
      return drills ? setSession(style, size, drills, false) : easySession(style, size);
    }
    if (role === 'long')
      return easySession(style, size, size / style.rate >= (style.sport === 'Run' ? 3000 : 5400) ? 'long' : 'easy');
    const isLively = isEve || (isFirstEasy && week.phase !== 'Transition' && !diary.mustBeEasy(date));
    if (isLively && size >= 1.2 * SMALLEST[style.sport]) return livelySession(style, size, isEve);
    const isRecovery = style.sport === 'Run' && size / style.rate <= 3000 && this.#isTired(opening);
    return easySession(style, size, isRecovery ? 'recovery' : 'easy');
  }

  #isTired({ date, family, isSecond = false }: Opening): boolean {
    const eve = addDays(date, -1);
    return (
      isSecond ||
      this.#diary.hardOn(eve).includes(family) ||
      this.#diary.planned.some((one) => one.date === eve && one.role === 'long' && one.sport !== 'Swim')
    );
  }

  #sessionOf({ opening: { date, sport }, role, set }: Part, { name, notes, steps }: Written): NewSession {
    const { athlete } = this.#diary.timeline.inputs;
    const key = JSON.stringify([sport, notes, steps]);
    const description = this.#texts.get(key) ?? writeDocument({ notes, steps }, workoutContext(athlete, sport));
    this.#texts.set(key, description);
    const totals = totalsOfSteps({ category: 'WORKOUT', sport, description }, athlete);
    const isKey = sport !== 'Swim' && (role === 'long' || set !== undefined);

    return { date, sport, name, description, role, isKey, ...totals };
  }
}
