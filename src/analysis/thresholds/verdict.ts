export const RECENT_DAYS = 42;

export interface Judgement {
  verdict: string;
  estimate?: number;
  /** What the threshold is at least, where no effort measures it. */
  floor?: number;
  /** Whether to propose the estimate. */
  change?: true;
}

interface Evidence {
  /** From a recent all-out effort. */
  tested?: number;
  /** From efforts that may have been all-out. */
  untested?: number;
  floor?: number;
}

/** Any effort can prove a threshold too low. Only a recent all-out one can set it, or lower it. */
export function judged(set: number | undefined, { tested, untested, floor }: Evidence, tolerance: number): Judgement {
  const against = (value = 0): number => (set ? value / set - 1 : Number.NaN);
  if (tested && !set) return { verdict: 'not set', estimate: tested, change: true };
  const estimate = tested ?? (against(untested) >= -tolerance ? untested : undefined);
  if (estimate) {
    if (Math.abs(against(estimate)) <= tolerance) return { verdict: 'about right', estimate };
    return { verdict: against(estimate) > 0 ? 'set too low' : 'set too high', estimate, change: true };
  }
  if (!floor) return { verdict: 'cannot tell: these bests support no estimate' };
  const lack = `no long effort in this range was all-out in the last ${RECENT_DAYS} days`;
  if (!set) return { verdict: `not set, and cannot tell: ${lack}. Test or race to find it` };
  if (against(floor) > tolerance) return { verdict: `set too low, but ${lack}. Test to find by how much`, floor };
  if (against(floor) >= -tolerance) return { verdict: `not too high, and may be higher: ${lack}`, floor };
  return { verdict: `unproven: the bests are lower, but ${lack}. Test before changing it` };
}
