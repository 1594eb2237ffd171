import { basisOf } from '../../../analysis/recording/efforts.ts';
import { outputOf } from '../../../analysis/recording/figures.ts';
import type { Rep, Structure } from '../../../analysis/recording/reps/structure.ts';
import { showMeans } from '../../../analysis/recording/shown.ts';
import { percentChange, round } from '../../../lib/numbers.ts';
import { prefixed } from '../../../lib/objects.ts';
import type { Athlete } from '../../../training/records/athlete.ts';
import { type Entries, sportDistance } from '../../../training/shown.ts';
import { matchesSport, sportFamily } from '../../../training/sports.ts';
import { clockTime } from '../../../training/units.ts';
import type { ActivityContext } from '../../kit/lookups/activity.ts';
import { limited } from '../../kit/replies/notes.ts';
import { table } from '../../kit/replies/table.ts';
import type { Reply } from '../../kit/tool.ts';
import { intervalHr, restEntries } from '../rows.ts';

const MOST_REPS = 40;

/** Two sessions of one sport, each rep beside its like. Nothing for any other choice of activities. */
export function repByRep(
  [first, second, ...more]: readonly ActivityContext[],
  [a, b]: readonly (Structure | undefined)[],
  athlete: Athlete,
): Reply | undefined {
  const sport = first?.activity.sport;
  if (!first || !second || !a || !b || more.length > 0) return undefined;
  if (!matchesSport(second.activity.sport, sportFamily(sport ?? ''))) return undefined;
  const basis = basisOf(sport, a.work);
  const shown = (rep?: Rep): Entries =>
    rep
      ? {
          time: clockTime(rep.moving_s ?? 0),
          ...(basis === 'pace' && sportDistance(rep.distance_m, sport, athlete)),
          ...showMeans(basis === 'pace' ? { speed_mps: rep.speed_mps } : { avg_w: rep.avg_w }, { athlete, sport }),
          ...intervalHr(rep),
          ...restEntries(rep),
        }
      : {};
  const output = (rep?: Rep): number | undefined => rep && (basis === 'pace' ? rep.speed_mps : outputOf(rep, basis));
  const rows = Array.from({ length: Math.max(a.reps.length, b.reps.length) }, (_, index) => ({
    rep: index + 1,
    ...prefixed('a', shown(a.reps[index])),
    ...prefixed('b', shown(b.reps[index])),
    [`b_vs_a_${basis === 'pace' ? 'speed' : basis}_pct`]: round(
      percentChange(output(a.reps[index]), output(b.reps[index])),
      1,
    ),
  }));
  return {
    a: first.activity.id,
    b: second.activity.id,
    reps: table(limited(first, rows, MOST_REPS, 'analyze_activity has the rest')),
  };
}
