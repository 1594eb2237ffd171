import { FORECAST } from '../../history/documents.ts';
import type { ForecastDay } from '../../intervals/athlete/weather.ts';
import { dateOfForecast } from '../../intervals/athlete/weather.ts';
import { round } from '../../lib/numbers.ts';
import { dated } from '../../training/shown.ts';
import { measured, type Units } from '../../training/units.ts';
import { table } from '../kit/replies/table.ts';
import { defineTool, type Reply } from '../kit/tool.ts';

const COMPASS = ['N', 'NE', 'E', 'SE', 'S', 'SW', 'W', 'NW'];
const MM_PER_INCH = 25.4;

const fallen = (name: string, mm: number | undefined, units: Units): Reply =>
  units.distance === 'mi' ? { [`${name}_in`]: round(mm && mm / MM_PER_INCH, 2) } : { [`${name}_mm`]: round(mm, 1) };

function conditions(day: ForecastDay, units: Units): Reply {
  return {
    sky: day.sky,
    ...measured('low', day.low_c, 'temperature', units, 0),
    ...measured('high', day.high_c, 'temperature', units, 0),
    ...measured('feels_like', day.feels_c, 'temperature', units, 0),
    ...measured('wind', day.wind_mps, 'speed', units, 0),
    ...measured('gust', day.gust_mps, 'speed', units, 0),
    wind_from: day.wind_from_deg === undefined ? undefined : COMPASS[Math.round(day.wind_from_deg / 45) % 8],
    ...fallen('rain', day.rain_mm, units),
    ...fallen('snow', day.snow_mm, units),
    humidity_pct: round(day.humidity_pct),
  };
}

export const getWeatherForecast = defineTool({
  name: 'get_weather_forecast',
  title: 'Weather forecast',
  description:
    "Daily temperature, wind and rain for the athlete's saved places. Use to pick a day to train outdoors; get_activity has past weather.",
  effect: 'read',
  toolset: 'full',
  phrases: [
    'weather forecast for the weekend',
    'will it rain or snow, how hot, cold or windy',
    'dry day to ride outside or stay indoors',
    'what to wear, temperature tomorrow',
    'will i need gloves or a jacket',
  ],
  input: {},
  async handler(_, { athlete, history, today, timeZone, note }) {
    const forecasts = await history.document(FORECAST);
    if (forecasts.length === 0) note('No place is saved for forecasts. Add one on the Intervals.icu calendar page.');
    const rows = forecasts.flatMap(({ place, days }) =>
      days.flatMap((day) => {
        const date = dateOfForecast(day, timeZone);
        return date && date >= today ? [{ place, ...dated(date), ...conditions(day, athlete.units) }] : [];
      }),
    );
    const without = forecasts.filter(({ place }) => !rows.some((row) => row.place === place));
    if (without.length > 0)
      note('Intervals.icu gave no forecast for places_without_forecast. Its calendar page may show one.');
    return {
      days: table(rows),
      places_without_forecast: without.length > 0 ? without.map(({ place }) => place) : undefined,
    };
  },
});
