import * as z from 'zod';
import { topBy } from '../../analysis/activity-search.ts';
import { ON_ROUTE, ROUTES } from '../../history/documents.ts';
import { GARMIN_CREDIT } from '../../history/history.ts';
import type { Route } from '../../intervals/activities/routes.ts';
import { resolveRange } from '../../lib/date-words.ts';
import { chooseByName } from '../../lib/names.ts';
import { round } from '../../lib/numbers.ts';
import { excerpt } from '../../lib/text.ts';
import { PACE } from '../../training/metrics/activity-metrics.ts';
import { type Activity, isFromGarmin } from '../../training/records/activity.ts';
import { paceOrSpeed, sportDistance } from '../../training/shown.ts';
import { clockTime } from '../../training/units.ts';
import { limitArgument, rangeArguments, refuseInapplicable } from '../kit/arguments/vocabulary.ts';
import type { Context } from '../kit/context.ts';
import { limited, noteRestricted } from '../kit/replies/notes.ts';
import { table } from '../kit/replies/table.ts';
import { defineTool, type Reply } from '../kit/tool.ts';

function routeRow({ id, name, sport, distance_m, activities, latest_date, tags }: Route, { athlete }: Context): Reply {
  return {
    id,
    name: excerpt(name, 80),
    sport,
    ...sportDistance(distance_m, sport, athlete),
    activities,
    latest_date,
    tags,
  };
}

function effortRow(activity: Activity, { athlete }: Context): Reply {
  return {
    id: activity.id,
    date: activity.date,
    name: excerpt(activity.name, 80),
    moving_time: activity.moving_s ? clockTime(activity.moving_s) : undefined,
    ...sportDistance(activity.distance_m, activity.sport, athlete),
    ...paceOrSpeed(activity.speed_mps, activity.sport, athlete),
    avg_power_w: round(activity.avg_w),
    avg_hr_bpm: round(activity.avg_hr),
    load: round(activity.load),
  };
}

export const listRoutes = defineTool({
  name: 'list_routes',
  title: 'Repeated routes, and the activities on one',
  description: 'Repeated routes, or the activities on one with the fastest. Use to compare times on a course.',
  effect: 'read',
  toolset: 'full',
  phrases: [
    'my usual routes, loops and courses',
    'which route do i ride or run most often',
    'every time i did this loop',
    'saved routes, commute',
    'circuits that i repeat over and over',
    'all my goes at an out-and-back',
  ],
  input: {
    route: z.string().max(200).optional().describe('Id or name; default lists the routes'),
    ...rangeArguments('all'),
    limit: limitArgument(30, 500),
  },
  async handler(args, context) {
    const { route: reference, from = 'all', to, limit } = args;
    const { history } = context;
    const routes = await history.document(ROUTES);
    if (!reference) {
      refuseInapplicable(args, ['from', 'to'], 'applies only to the activities on one route');
      const ordered = routes.toSorted((a, b) => (b.activities ?? 0) - (a.activities ?? 0));
      return {
        routes: table(limited(context, ordered, limit, 'raise limit').map((route) => routeRow(route, context))),
      };
    }
    const route = chooseByName(reference, routes, 'route');
    const range = resolveRange({ from, to }, context.today, 1);
    const activities = await history.document(ON_ROUTE, route.id, range);
    noteRestricted(context, activities);
    if (activities.some(isFromGarmin)) context.note(GARMIN_CREDIT);
    // By speed, since activities on one route differ a little in length.
    const fastest = topBy({ metric: PACE }, activities, 1).find(({ speed_mps }) => speed_mps);
    const newest = activities.toSorted((a, b) => b.start.localeCompare(a.start));
    return {
      route: { ...routeRow(route, context), description: excerpt(route.description, 500) },
      count: activities.length,
      fastest: fastest && effortRow(fastest, context),
      activities: table(
        limited(context, newest, limit, 'raise limit or narrow the range').map((one) => effortRow(one, context)),
      ),
    };
  },
});
