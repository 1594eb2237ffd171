import { dropoutSeconds } from '../../../analysis/recording/faults.ts';
import { asSummarised, figuresOf, type Whole } from '../../../analysis/recording/figures.ts';
import { showMeans } from '../../../analysis/recording/shown.ts';
import { ifOffered } from '../../../intervals/errors.ts';
import { daysUpTo } from '../../../lib/dates.ts';
import { round } from '../../../lib/numbers.ts';
import { total } from '../../../lib/samples.ts';
import { isWithheld } from '../../../lib/withheld.ts';
import { heartRateLoad, normalized } from '../../../training/load.ts';
import { type Entries, sportDistance } from '../../../training/shown.ts';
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
  if (!isWithheld(result)) return result.load;
  opened.note(`No hr_load. ${result.withheld}`);
  return undefined;
}

function noteDropouts({ timeline, recording, note }: RecordingContext): void {
  for (const channel of ['power', 'hr'] as const) {
    const seconds = dropoutSeconds(
      timeline,
      channel,
      recording.faults.filter(({ isLift }) => isLift),
    );
    if (seconds > timeline.length / 100)
      note(
        `No usable ${channel} reading for ${clockTime(seconds)} of this time${channel === 'hr' ? ', so any hr_load is a floor' : ''}.`,
      );
  }
}

const shown = (whole: Whole, opened: RecordingContext): Entries => ({
  ...sportDistance(whole.distance_m, opened.sport, opened.athlete),
  ...showMeans(whole, opened),
  cadence: round(whole.cadence),
  normalized_power_w: round(whole.normalized_w),
  intensity_factor: round(whole.intensity_factor, 2),
  work_kj: round(whole.work_kj),
  hr_load: round(whole.hr_load),
});

/** The figures of the service's summary that read differently from those measured here. */
function otherwiseInSummary(measured: Entries, opened: RecordingContext): Entries | undefined {
  const differing = Object.entries(shown(opened.activity, opened)).filter(
    ([key, value]) => value !== undefined && (measured[key] ?? value) !== value,
  );
  if (differing.length === 0) return undefined;
  opened.note(
    "Measured from the recording. Other tools show Intervals.icu's summary, which differs as in intervals_icu.",
  );
  return Object.fromEntries(differing);
}

export async function summary(opened: RecordingContext): Promise<Reply> {
  const {
    timeline,
    thresholds: { ftp },
  } = opened;
  const figures = figuresOf(timeline);
  const work_kj = timeline.power && total(timeline.power) / 1000;
  const own = { ...figures, work_kj, normalized_w: normalized(timeline.power) };
  const isWhole = timeline.length === opened.whole.length;
  const effort = isWhole && opened.recording.faults.length === 0 ? asSummarised(own, opened.activity) : own;
  const intensity_factor = effort.normalized_w !== undefined && ftp ? effort.normalized_w / ftp : undefined;

  noteDropouts(opened);
  const hr_load = await hrLoad(opened);
  const measured = shown({ ...effort, intensity_factor, hr_load }, opened);
  return {
    start: opened.window.start > 0 ? clockTime(figures.start_s) : undefined,
    recorded_s: figures.recorded_s,
    stopped_s: figures.stopped_s,
    ...measured,
    hr_load: round(hr_load, 1),
    ftp_w: intensity_factor === undefined ? undefined : ftp,
    intervals_icu: isWhole ? otherwiseInSummary(measured, opened) : undefined,
  };
}
