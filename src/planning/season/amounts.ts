import { round } from '../../lib/numbers.ts';
import { type Rhythm, rolesOf, type SeasonWeek, type WeekRole } from './layout.ts';

/** Amounts are per week, all in one unit: load, hours, kilometres or miles. */
interface SeasonGoal extends Rhythm {
  /** What the athlete is used to. */
  start: number;
  peak: number;
  /** The most that a week may exceed the heaviest before it by, in per cent. */
  rampPct: number;
  /** Amounts are multiples of this. */
  step: number;
}

export interface PlannedWeek extends WeekRole {
  amount: number;
}

/** What a week spent mostly away takes off the level to which training returns. */
const LOST_PER_WEEK_AWAY = 0.1;
const PEAK_WEEKS = 2;

const down = (amount: number, step: number): number => round(Math.floor(amount / step + 1e-9) * step, 2);

/** Loading weeks climb evenly to the peak, never faster than the ramp limit. The others are shares of that level. */
export function planSeason<Week extends SeasonWeek>(weeks: readonly Week[], goal: SeasonGoal): (Week & PlannedWeek)[] {
  const { peak, rampPct, step } = goal;
  const roles = rolesOf(weeks, goal);
  let level = Math.min(goal.start, peak);
  let loadingLeft = roles.filter(({ kind }) => kind === 'load').length;
  return weeks.flatMap((week, index) => {
    const [{ available, most }, role] = [week, roles[index]];
    if (!role) return [];
    if (role.kind !== 'load') {
      const share = role.kind === 'race' ? role.share * available : Math.min(role.share, available);
      const amount = down(Math.min(level * share, most), step);
      if (role.kind === 'away' && available < 0.5) level *= 1 - LOST_PER_WEEK_AWAY;
      return { ...week, ...role, amount };
    }
    const climbs = Math.max(1, loadingLeft-- - PEAK_WEEKS + 1);
    const even = down(level + (peak - level) / climbs + step / 2, step);
    const full = down(Math.min(even, peak, level * (1 + rampPct / 100)), step);
    const amount = down(Math.min(full * available, most), step);
    level = Math.max(level, amount);
    return { ...week, ...role, amount };
  });
}
