import { dropoutSeconds } from '../../../analysis/recording/faults.ts';
import { figuresOf } from '../../../analysis/recording/figures.ts';
import { showMeans } from '../../../analysis/recording/shown.ts';
import { ifOffered } from '../../../intervals/errors.ts';
import { daysUpTo } from '../../../lib/dates.ts';
import { round } from '../../../lib/numbers.ts';
import { total } from '../../../lib/samples.ts';
import { isWithheld } from '../../../lib/withheld.ts';
import { heartRateLoad, normalized } from '../../../training/load.ts';
import { sportDistance } from '../../../training/shown.ts';
import { clockTime } from '../../../training/units.ts';
import type { RecordingContext } from '../../kit/lookups/recording.ts';
import type { Reply } from '../../kit/tool.ts';

const RESTING_HR_DAYS = 14;

async function restingHr({ activity, athlete, history }: RecordingContext): Promise<number | undefined> {
  if (activity.resting_hr) return activity.resting_hr;
  const days = await ifOffered(history.wellness(daysUpTo(activity.date, RESTING_HR_DAYS + 1)));
  return days?.findLast((day) => day.resting_hr)?.resting_hr ?? athlete.resting_hr;
}

async function hrLoad(opened: RecordingContext): Promise<number | undefined> {
  if (!opened.timeline.hr) return undefined;
  const result = heartRateLoad(opened.timeline.hr, { ...opened.thresholds, resting_hr: await restingHr(opened) });
  if (!isWithheld(result)) return round(result.load, 1);
  opened.note(`No hr_load. ${result.withheld}`);
  return undefined;
}

function noteDropouts({ timeline, note }: RecordingContext): void {
  for (const channel of ['power', 'hr'] as const) {
    const seconds = dropoutSeconds(timeline, channel);
    if (seconds > timeline.length / 100) note(`No usable ${channel} reading for ${clockTime(seconds)} of this time.`);
  }
}

export async function summary(opened: RecordingContext): Promise<Reply> {
  const { timeline, thresholds, sport, athlete } = opened;
  const figures = figuresOf(timeline);
  const weighted = normalized(timeline.power);
  noteDropouts(opened);
  return {
    start: opened.window.start > 0 ? clockTime(figures.start_s) : undefined,
    recorded_s: figures.recorded_s,
    stopped_s: figures.stopped_s,
    ...sportDistance(figures.distance_m, sport, athlete),
    ...showMeans(figures, opened),
    cadence: round(figures.cadence),
    normalized_power_w: round(weighted),
    ...(weighted !== undefined &&
      thresholds.ftp && { ftp_w: thresholds.ftp, intensity_factor: round(weighted / thresholds.ftp, 2) }),
    work_kj: timeline.power && round(total(timeline.power) / 1000),
    hr_load: await hrLoad(opened),
  };
}
