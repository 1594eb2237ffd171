// What shortening needs to know of a step or a repeat, and how one is cut.

import { round, sum } from '../../lib/numbers.ts';
import { METRES_PER_YARD } from '../../training/units.ts';
import { disciplineOf } from '../habits.ts';
import { isHard } from '../resolve.ts';
import { timed } from '../service/predict.ts';
import { MILE } from '../service/words.ts';
import { isTargeted, type WorkoutContext } from '../steps.ts';
import { type LaidOutStep, writeDistance } from '../write.ts';

export interface Block {
  step: LaidOutStep;
  seconds: number;
  /** Part of the main set, and not the easy going around it. */
  main: boolean;
}

export const secondsOf = (blocks: readonly Block[]): number => sum(blocks.map(({ seconds }) => seconds));

function isMain(block: LaidOutStep, context: WorkoutContext): boolean {
  if (block.reps) return true;
  if (block.warmup || block.cooldown || /warm|cool/i.test(block.text ?? '')) return false;
  const saysHard = /hard|sprint|fast|all.out|max|test/i.test(block.text ?? '');
  return isTargeted(block) ? isHard(block, context) : Boolean(block.maxeffort) || saysHard;
}

/** Drills and easy lengths, which swimmers write as repeats too. */
export const isEasySwimSet = ({ steps }: LaidOutStep, context: WorkoutContext): boolean =>
  disciplineOf(context.sport) === 'pool' && steps !== undefined && !steps.some((step) => isMain(step, context));

export function blockOf(step: LaidOutStep, context: WorkoutContext): Block {
  return { step, seconds: timed(step, context).duration ?? 0, main: isMain(step, context) };
}

/** A step at a share of its length, rounded down to what a person would write. */
function cut(step: LaidOutStep, share: number, sport: string): LaidOutStep {
  if (share >= 1) return step;
  if (step.steps) return { ...step, steps: step.steps.map((child) => cut(child, share, sport)) };
  const down = (amount: number, unit: number): number =>
    round(Math.max(1, Math.floor((amount * share) / unit + 1e-9)) * unit, 4);
  const { distance, duration = 0 } = step;
  if (!distance)
    return {
      ...step,
      verbatim: undefined,
      duration: Math.min(duration, down(duration, duration * share >= 240 ? 60 : 5)),
    };
  const written = writeDistance(distance);
  const lap = disciplineOf(sport) === 'pool' ? 25 : 100;
  const unit = written.endsWith('mi') ? MILE / 10 : written.endsWith('yrd') ? lap * METRES_PER_YARD : lap;
  return { ...step, verbatim: undefined, distance: Math.min(distance, down(distance, unit)) };
}

export function cutBlock(block: Block, share: number, context: WorkoutContext): Block {
  return share < 1 ? blockOf(cut(block.step, share, context.sport), context) : block;
}
