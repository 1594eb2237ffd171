import { CHART_META_KEY } from '../../../charts/chart.ts';
import type { Drawing } from '../../../charts/kinds/measures.ts';
import { GARMIN_CREDIT } from '../../../history/history.ts';
import { offload } from '../../../workers/offload.ts';
import { refuseInapplicable } from '../../kit/arguments/vocabulary.ts';
import type { Context } from '../../kit/context.ts';
import type { Reply } from '../../kit/tool.ts';
import { drawCourse } from './course.ts';
import { fitnessChart } from './fitness.ts';
import { drawActivity, drawCurve, drawQuery, drawVolume, drawWellness, drawWorkout, drawZones } from './loaders.ts';
import type { ChartRequest } from './request.ts';

interface Kind {
  draw(request: ChartRequest, context: Context): Promise<Drawing>;
  takes: (keyof ChartRequest)[];
}

const KINDS: Record<ChartRequest['chart'], Kind> = {
  fitness: { draw: fitnessChart, takes: ['from', 'to'] },
  volume: { draw: drawVolume, takes: ['from', 'to', 'sport', 'metrics', 'group_by'] },
  wellness: { draw: drawWellness, takes: ['from', 'to', 'metrics'] },
  curve: { draw: drawCurve, takes: ['from', 'to', 'sport', 'kind', 'compare'] },
  zones: { draw: drawZones, takes: ['from', 'to', 'sport', 'kind', 'group_by', 'activity'] },
  activity: { draw: drawActivity, takes: ['activity', 'sport', 'metrics'] },
  workout: { draw: drawWorkout, takes: ['workout', 'sport'] },
  course: { draw: drawCourse, takes: ['course', 'activity', 'sport'] },
  query: { draw: drawQuery, takes: ['sql'] },
};

export async function answerWithChart(request: ChartRequest, context: Context): Promise<Reply> {
  const { draw, takes } = KINDS[request.chart];
  const others = Object.values(KINDS).flatMap((kind) => kind.takes.filter((name) => !takes.includes(name)));
  refuseInapplicable(
    request,
    [...new Set(others)],
    `cannot apply to the ${request.chart} chart, which takes ${takes.join(', ')}`,
  );
  const { chart, summary, athlete, notes = [] } = await draw(request, context);
  for (const note of notes) context.note(note);
  const reply = { chart: request.chart, summary, athlete };
  if (!chart) return reply;
  const credited = { ...chart, credit: chart.credit ?? (context.hasNote(GARMIN_CREDIT) ? GARMIN_CREDIT : undefined) };
  const { png, placeholders } = await offload(context, 'picture', credited, request.theme ?? 'light');
  context.attach({ png, meta: { [CHART_META_KEY]: credited } });
  if (Object.keys(placeholders).length === 0) return reply;
  context.note("The picture's font lacks some characters; placeholders says what its numbers in brackets stand for.");
  return { ...reply, placeholders };
}
