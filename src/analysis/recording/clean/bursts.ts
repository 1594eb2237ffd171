// Bursts of power or speed under the absolute limits: too much for how long they last, or unfelt by the body.

import {
  at,
  average,
  median,
  nth,
  quantiles,
  runsWhere,
  type Samples,
  type Span,
  smoothed,
} from '../../../lib/samples.ts';
import type { Thresholds } from '../../../training/records/athlete.ts';
import type { RawSamples, Recording } from '../../../training/records/recording.ts';
import { secondsIn, USUAL_FTP } from './sensors.ts';

type Output = 'power' | 'pace';

/**
 * `human` and `notable` hold up to `peak_s` and then fall as a power of time. `human` is in watts or metres a second,
 * and never under `lasting`. `notable` and the `levels` at which bursts are cut out are multiples of threshold.
 */
const LIMITS = {
  power: { peak_s: 5, human: 2500, humanFall: 0.28, lasting: 600, notable: 4, fall: 0.28, levels: [2, 3, 4] },
  pace: { peak_s: 10, human: 12, humanFall: 0.16, lasting: 7.5, notable: 1.6, fall: 0.08, levels: [1.35, 1.8] },
} as const;
/** Times a notable burst, which only a specialist sprinter makes. */
const BEYOND_ATHLETE = 1.5;
/** Times the output just before. */
const STANDS_OUT = { power: 2, pace: 1.5 };
/** Shorter ones are spikes, or an odometer's jitter. */
export const SHORTEST_BURST_S = 4;
export const SLOWEST_THRESHOLD_MPS = 3.5;
const THRESHOLD_OVER_MEDIAN = 1.25;
const [BEFORE_S, HR_LAG_S, SHORTEST_FELT_S] = [10, 30, 10];
const CADENCE_CHANGE = 0.06;
/** Heart rate this near threshold has little room to rise. */
const [HIGH_HR_SHARE, USUAL_LTHR] = [0.9, 172];
const DESCENT_GRADE = 0.04;

/** The mean output over a time from which a burst needs bearing out. */
export function notableOutput(of: Output, threshold: number, seconds: number): number {
  const { peak_s, notable, fall, levels } = LIMITS[of];
  return threshold * Math.max(levels[0], notable * Math.max(1, seconds / peak_s) ** -fall);
}

function humanOutput(of: Output, seconds: number): number {
  const { peak_s, human, humanFall, lasting } = LIMITS[of];
  return Math.max(lasting, human * Math.max(1, seconds / peak_s) ** -humanFall);
}

const partOf = (samples: RawSamples | Samples = [], { start, end }: Span): Samples =>
  Float64Array.from(samples.slice(start, end), (value) => value ?? Number.NaN);

/** A span with the samples up to some seconds before and after it. */
function widened(time: readonly number[], span: Span, before: number, after: number): Span {
  let { start, end } = span;
  while (nth(time, span.start) - nth(time, start - 1) <= before) start--;
  while (nth(time, end) - nth(time, span.end - 1) <= after) end++;
  return { start, end };
}

/** Whether cadence changed and heart rate rose with a burst. Each is undefined where it cannot tell. */
function responseTo(
  { time, channels: { cadence, hr } }: Recording,
  burst: Span,
  before: Span,
  lthr = USUAL_LTHR,
): { legs?: boolean; heart?: boolean } {
  const [usual, turning] = [before, burst].map((span) => average(partOf(cadence, span)));
  const legs = turning && usual !== undefined ? Math.abs(turning - usual) >= CADENCE_CHANGE * usual : undefined;
  const resting = average(partOf(hr, before));
  const [peak] = quantiles(smoothed(partOf(hr, widened(time, burst, 0, HR_LAG_S)), 2), [1]);
  if (!resting || !peak) return { legs };
  const rose = peak - resting >= Math.min(10, 2 + 0.4 * secondsIn(time, burst));
  return { legs, heart: rose || (resting < HIGH_HR_SHARE * lthr ? false : undefined) };
}

function thresholdFor(of: Output, output: Samples, set: number | undefined): number {
  if (of === 'power') return set ?? USUAL_FTP;
  return Math.max(SLOWEST_THRESHOLD_MPS, set ?? THRESHOLD_OVER_MEDIAN * (median(output) ?? 0));
}

/** `output` has each sample's watts, or speed on foot. The spans may overlap. */
export function falseBursts(recording: Recording, of: Output, output: Samples, set: Thresholds = {}): Span[] {
  const { time, channels } = recording;
  const own = of === 'power' ? set.ftp : set.threshold_speed;
  const threshold = thresholdFor(of, output, own);

  function isFalse(burst: Span): boolean {
    const seconds = secondsIn(time, burst);
    if (seconds < SHORTEST_BURST_S) return false;
    const before = { start: widened(time, burst, BEFORE_S, 0).start, end: burst.start };
    const [mean = 0, earlier] = [burst, before].map(({ start, end }) => average(output.subarray(start, end)));
    const notable = notableOutput(of, threshold, seconds);
    if (mean < notable || earlier === undefined || mean < STANDS_OUT[of] * earlier) return false;
    if (mean > humanOutput(of, seconds)) return true;
    const { legs, heart } = responseTo(recording, burst, before, set.lthr);
    // No stride doubles in length, so a heart rate that rose just then bears nothing out.
    const isStrideAlone = of === 'pace' && legs === false && mean >= 2 * earlier;
    if (legs || (heart && !isStrideAlone)) return false;
    if (own && mean > BEYOND_ATHLETE * notable) return true;
    const isUnfelt = heart === false && (legs === false || seconds >= SHORTEST_FELT_S);
    // A rider can sprint in a bigger gear at the same cadence, and a runner gains speed downhill for nothing.
    if (of === 'power') return isUnfelt;
    const fall = (channels.altitude?.[burst.start] ?? 0) - (channels.altitude?.[burst.end - 1] ?? 0);
    return (isUnfelt || legs === false) && fall < DESCENT_GRADE * mean * seconds;
  }

  return LIMITS[of].levels
    .flatMap((level) => runsWhere(output.length, (index) => at(output, index) >= level * threshold))
    .filter(isFalse);
}
