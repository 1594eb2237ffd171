import { bestOfCurves, rangesWithout } from '../../analysis/thresholds/faulty-bests.ts';
import type { CurveRequest } from '../../intervals/activities/curves.ts';
import { type DateRange, type IsoDate, within } from '../../lib/dates.ts';
import { groupBy, inBatches } from '../../lib/lists.ts';
import type { Activity } from '../../training/records/activity.ts';
import type { Curve } from '../../training/records/curves.ts';
import { CURVES } from '../documents.ts';
import type { AthleteHistory, History } from '../history.ts';

export const PERIODS_PER_REQUEST = 40;

/** A part of a period, with the service's curve for it. */
interface Piece {
  range: DateRange;
  curve: Curve;
}

/** The parts of a range that hold outdoor runs, between the days that have only indoor ones. */
function outdoorRanges(range: DateRange, runs: readonly Activity[]): DateRange[] {
  const days = [...groupBy(runs, ({ date }) => date)];
  const indoorDays = days.filter(([, onDay]) => onDay.every(({ indoor }) => indoor)).map(([date]) => date);
  return rangesWithout(range, indoorDays).filter((part) => days.some(([date]) => within(date, part)));
}

/** A period's curve as those of its parts, so that days can be taken out of it. */
export class Pieces {
  /** Worked out here, for days that were taken out. */
  readonly own: Curve[] = [];
  readonly #history: History;
  readonly #request: CurveRequest;
  #pieces: Piece[];

  constructor({ history }: AthleteHistory, request: CurveRequest, range: DateRange, curve: Curve) {
    this.#history = history;
    this.#request = request;
    this.#pieces = [{ range, curve }];
  }

  best(): Curve {
    return bestOfCurves([...this.#pieces.map(({ curve }) => curve), ...this.own], this.#request.kind);
  }

  outdoors(runs: readonly Activity[]): DateRange[] {
    return this.#pieces.flatMap(({ range }) =>
      outdoorRanges(
        range,
        runs.filter(({ date }) => within(date, range)),
      ),
    );
  }

  async keepOnly(ranges: DateRange[]): Promise<void> {
    this.#pieces = await this.#fetch(ranges);
  }

  async leaveOut(date: IsoDate): Promise<void> {
    const around = this.#pieces.filter(({ range }) => within(date, range));
    const rest = await this.#fetch(around.flatMap(({ range }) => rangesWithout(range, [date])));
    this.#pieces = [...this.#pieces.filter((piece) => !around.includes(piece)), ...rest];
  }

  async #fetch(ranges: DateRange[]): Promise<Piece[]> {
    const pieces: Piece[] = [];
    for (const periods of inBatches(ranges, PERIODS_PER_REQUEST)) {
      const curves = await this.#history.document(CURVES, { ...this.#request, periods });
      pieces.push(...periods.map((range, index) => ({ range, curve: curves[index] ?? { points: [], sources: {} } })));
    }
    return pieces;
  }
}
