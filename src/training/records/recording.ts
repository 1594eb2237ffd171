export type RawSamples = (number | null)[];

/**
 * An activity's streams as recorded, aligned by index. Index is not time: `time` is elapsed seconds and jumps across
 * pauses. Channels are metric: `power`, `hr`, `speed`, `distance`, `altitude`, `cadence`, `temperature`, `lat`, `lng`
 * and whatever else the device recorded. A missing sample is null.
 */
export interface Recording {
  time: number[];
  channels: Record<string, RawSamples>;
}

/** Samples are numbers or null, but a device or script may store text or lists. `data2` holds longitudes. */
export interface StoredStream {
  data: unknown[];
  data2?: unknown[];
}

/** Channels that the athlete told the service to disregard, between two sample indexes or throughout. */
export interface Ignored {
  channels: string[];
  start_index?: number;
  /** Exclusive. */
  end_index?: number;
}

export function withoutIgnored(recording: Recording, ignored: readonly Ignored[]): Recording {
  const channels = { ...recording.channels };
  for (const { channels: names, start_index, end_index } of ignored) {
    for (const name of names) {
      const samples = channels[name];
      if (samples) channels[name] = samples.slice().fill(null, start_index, end_index);
    }
  }
  return { time: recording.time, channels };
}

const PAUSE_FACTOR = 3;
const LONGEST_STEP_S = 300;
const NEARBY_STEPS = 10;

/** The seconds from each sample to the next. A clock that stalls or runs backwards adds none. */
function stepsOf(time: readonly number[]): Int32Array {
  let latest = Math.round(time[0] ?? 0);
  return new Int32Array(Math.max(0, time.length - 1)).map((_, index) => {
    const step = Math.max(0, Math.round(time[index + 1] ?? 0) - latest);
    latest += step;
    return step;
  });
}

/** For each sample, the seconds that it stands for and the seconds of pause that follow it. */
export function sampleSpans(time: readonly number[]): { held: Int32Array; paused: Int32Array } {
  const steps = stepsOf(time);
  const sorted = steps.filter((step) => step > 0 && step <= LONGEST_STEP_S).sort();
  const [typical = 1, long = 1] = [0.5, 0.95].map((share) => sorted[Math.floor(share * (sorted.length - 1))]);
  const isPause = (step: number, index: number): boolean => {
    if (step > LONGEST_STEP_S) return true;
    if (step < PAUSE_FACTOR * long) return false;
    // A device may record sparsely for a part of the activity only, so a gap must stand out where it is, too.
    const nearby = steps.slice(Math.max(0, index - NEARBY_STEPS), index + NEARBY_STEPS + 1).sort();
    return step >= PAUSE_FACTOR * (nearby.at(-5) ?? 1);
  };
  const held = new Int32Array(time.length).fill(typical);
  const paused = new Int32Array(time.length);
  steps.forEach((step, index) => {
    if (isPause(step, index)) paused[index] = step - typical;
    else held[index] = step;
  });
  return { held, paused };
}
