import { decouplingOf } from '../../../analysis/recording/decoupling.ts';
import { showMeans } from '../../../analysis/recording/shown.ts';
import { round } from '../../../lib/numbers.ts';
import { isWithheld, type Withheld } from '../../../lib/withheld.ts';
import { sportOf } from '../../../training/sports.ts';
import { clockTime } from '../../../training/units.ts';
import type { OpenRecording } from '../../kit/lookups/recording.ts';
import { table } from '../../kit/replies/table.ts';
import type { Reply } from '../../kit/tool.ts';

export function decoupling(opened: OpenRecording): Reply | Withheld {
  const { basis, timeline, sport } = opened;
  // Speed on wheels says more about wind and hills than about the rider.
  const byPace = basis !== 'power' && sportOf(sport).measure === 'pace';
  const result = decouplingOf(timeline, byPace ? 'pace' : 'power', opened.window.start);
  if (isWithheld(result)) return result;
  if (result.hr_drift_percent === undefined) opened.note('No hr_drift_pct is given, as the halves differ in output.');
  const outputName = byPace ? (timeline.effort ? 'gap_mps' : 'speed_mps') : 'avg_w';
  return {
    decoupling_pct: round(result.percent, 1),
    intervals_icu_pct: timeline.length < opened.whole.length ? undefined : round(opened.activity.decoupling_pct, 1),
    hr_drift_pct: round(result.hr_drift_percent, 1),
    variability: round(result.variability, 2),
    part_used: result.used.map((seconds) => clockTime(seconds)).join(' to '),
    warm_up_left_out: result.used[0] > (timeline.elapsed[0] ?? 0) || undefined,
    sample_s: result.sample_s,
    halves: table(result.halves.map(({ output, hr }) => showMeans({ [outputName]: output, avg_hr: hr }, opened))),
  };
}
