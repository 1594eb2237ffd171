// The columns that SQL sees: fixed ones, then the metric registry, then the athlete's custom fields.

import { type IsoDate, startOfWeek, weekday } from '../../lib/dates.ts';
import { ACTIVITY_METRICS, activityMetricsOf } from '../../training/metrics/activity-metrics.ts';
import type { MetricOf } from '../../training/metrics/metric.ts';
import { namesOf } from '../../training/metrics/registry.ts';
import { WELLNESS_METRICS } from '../../training/metrics/wellness-metrics.ts';
import type { Activity, CustomValues } from '../../training/records/activity.ts';
import type { Athlete } from '../../training/records/athlete.ts';
import type { CalendarEvent } from '../../training/records/calendar.ts';
import type { WellnessDay } from '../../training/records/wellness.ts';
import { sportFamily } from '../../training/sports.ts';
import type { ColumnType } from './protocol.ts';

export interface Column<Row> {
  name: string;
  type: ColumnType;
  /** What a caller may have written instead. */
  aliases?: string[];
  /** A flag becomes 0 or 1, and a list or object JSON. */
  value(row: Row): unknown;
}

export interface Records {
  activities: Activity;
  wellness: WellnessDay;
  events: CalendarEvent;
}

export type ViewName = keyof Records;
export const VIEW_NAMES: ViewName[] = ['activities', 'wellness', 'events'];
export type Views = { [Name in ViewName]: Column<Records[Name]>[] };

const fields = <Row>(type: ColumnType, ...names: (keyof Row & string)[]): Column<Row>[] =>
  names.map((name) => ({ name, type, value: (row) => row[name] }));

/** An unset flag is 0, so that `NOT race` finds it. Of a restricted activity it is unknown. */
const flags = <Row extends { date: IsoDate; restricted?: boolean }>(...names: (keyof Row & string)[]): Column<Row>[] =>
  names.map((name) => ({ name, type: 'INTEGER', value: (row) => row[name] ?? (row.restricted ? null : false) }));

const measures = <Row>(metrics: MetricOf<Row>[]): Column<Row>[] =>
  metrics.map((metric) => ({ name: metric.column, type: 'REAL', aliases: namesOf(metric), value: metric.value }));

const DATES: Column<{ date: IsoDate }>[] = [
  { name: 'date', type: 'TEXT', aliases: ['day', 'start_date', 'start_date_local'], value: ({ date }) => date },
  { name: 'week', type: 'TEXT', value: ({ date }) => startOfWeek(date) },
  { name: 'weekday', type: 'TEXT', value: ({ date }) => weekday(date) },
];

const SPORTS: Column<{ sport?: string }>[] = [
  { name: 'sport', type: 'TEXT', aliases: ['type', 'sport_type', 'activity_type'], value: ({ sport }) => sport },
  { name: 'sport_family', type: 'TEXT', value: ({ sport }) => sport && sportFamily(sport) },
];

const activityColumns = (athlete: Athlete): Column<Activity>[] => [
  { name: 'id', type: 'TEXT', aliases: ['activity_id'], value: ({ id }) => id },
  ...DATES,
  ...SPORTS,
  ...fields<Activity>('TEXT', 'name', 'start'),
  ...measures(activityMetricsOf(athlete)),
  ...fields<Activity>('REAL', 'weight_kg', 'weather_temp_c', 'pool_length_m'),
  { name: 'lthr', type: 'REAL', value: ({ thresholds }) => thresholds?.lthr },
  ...(['power', 'hr', 'pace'] as const).map(
    (basis): Column<Activity> => ({
      name: `${basis}_zones_s`,
      type: 'TEXT',
      value: ({ zone_s, ignore_time }) => (ignore_time ? undefined : zone_s?.[basis]),
    }),
  ),
  ...flags<Activity>('indoor', 'race', 'commute', 'restricted'),
  { name: 'duplicate_of', type: 'TEXT', aliases: ['duplicate'], value: ({ doubts }) => doubts?.duplicate_of },
  ...(['implausible_pace', 'implausible_hr', 'implausible_time'] as const).map(
    (name): Column<Activity> => ({ name, type: 'INTEGER', value: ({ doubts }) => doubts?.[name] ?? false }),
  ),
  ...fields<Activity>('INTEGER', 'paired_event_id', 'route_id'),
  ...fields<Activity>('TEXT', 'gear_id', 'device', 'source', 'tags', 'description'),
];

const EVENTS: Column<CalendarEvent>[] = [
  ...fields<CalendarEvent>('INTEGER', 'id'),
  ...DATES,
  ...fields<CalendarEvent>('TEXT', 'end_date', 'time', 'category'),
  ...SPORTS,
  ...fields<CalendarEvent>('TEXT', 'name'),
  ...fields<CalendarEvent>('REAL', 'moving_s', 'distance_m', 'load', 'intensity_factor').map((field) => ({
    ...field,
    aliases: ACTIVITY_METRICS.filter(({ column }) => column === field.name).flatMap(namesOf),
  })),
  ...fields<CalendarEvent>('REAL', 'load_target', 'time_target_s', 'distance_target_m'),
  ...flags<CalendarEvent>('indoor'),
  ...fields<CalendarEvent>('TEXT', 'paired_activity_id', 'plan_name', 'availability', 'tags', 'description'),
];

/** SQL ignores letter case, so a custom `Mood` would hide the built-in `mood`. It becomes `custom_Mood`. */
function withCustom<Row extends { custom?: CustomValues }>(
  builtIn: Column<Row>[],
  athlete: Athlete,
  on: 'activity' | 'wellness',
): Column<Row>[] {
  const columns = [...builtIn];
  for (const { code, name: label, numeric } of athlete.custom_fields.filter((field) => field.on === on)) {
    let name = code;
    while (columns.some((column) => column.name.toLowerCase() === name.toLowerCase())) name = `custom_${name}`;
    columns.push({ name, type: numeric ? 'REAL' : 'TEXT', aliases: [label], value: ({ custom }) => custom?.[code] });
  }
  return columns;
}

export function viewsOf(athlete: Athlete, today: IsoDate): Views {
  const wellness: Column<WellnessDay>[] = [
    ...DATES,
    ...measures(WELLNESS_METRICS),
    { name: 'projected', type: 'INTEGER', value: ({ date }) => date > today },
    ...fields<WellnessDay>('TEXT', 'menstrual_phase', 'comments'),
  ];
  return {
    activities: withCustom(activityColumns(athlete), athlete, 'activity'),
    wellness: withCustom(wellness, athlete, 'wellness'),
    events: EVENTS,
  };
}

export const columnList = (columns: Views[ViewName]): string =>
  columns.map(({ name }) => (/^[a-z_]\w*$/i.test(name) ? name : JSON.stringify(name))).join(' ');
