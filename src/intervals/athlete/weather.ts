import type { IsoDate } from '../../lib/dates.ts';
import { dateIn } from '../../lib/time-zone.ts';
import type { Api } from '../client.ts';
import { asDate, asNumber, asObject, asObjects, asText, recordOf } from '../wire/read.ts';

export interface ForecastDay {
  date?: IsoDate;
  /** The instant that the forecast is for, where it names no date. */
  at_ms?: number;
  sky?: string;
  low_c?: number;
  high_c?: number;
  feels_c?: number;
  wind_mps?: number;
  gust_mps?: number;
  wind_from_deg?: number;
  rain_mm?: number;
  snow_mm?: number;
  humidity_pct?: number;
}

export const dateOfForecast = ({ date, at_ms }: ForecastDay, timeZone: string): IsoDate | undefined =>
  date ?? (at_ms ? dateIn(timeZone, at_ms) : undefined);

interface Forecast {
  place?: string;
  days: ForecastDay[];
}

/** The API description names no fields for a day. These are its provider's, OpenWeather's, in metric units. */
function readDay(wire: Record<string, unknown>): ForecastDay {
  const seconds = asNumber(wire.dt);
  return {
    date: asDate(wire.id),
    at_ms: seconds && seconds * 1000,
    sky: asText(asObjects(wire.weather)[0]?.description),
    low_c: asNumber(asObject(wire.temp)?.min),
    high_c: asNumber(asObject(wire.temp)?.max),
    feels_c: asNumber(asObject(wire.feels_like)?.day),
    wind_mps: asNumber(wire.wind_speed),
    gust_mps: asNumber(wire.wind_gust),
    wind_from_deg: asNumber(wire.wind_deg),
    rain_mm: asNumber(wire.rain),
    snow_mm: asNumber(wire.snow),
    humidity_pct: asNumber(wire.humidity),
  };
}

export function fetchForecasts(api: Api, id: string): Promise<Forecast[]> {
  return recordOf(api.GET('/athlete/{id}/weather-forecast', { params: { path: { id } } }), ({ forecasts }) =>
    asObjects(forecasts)
      .filter(({ enabled }) => enabled !== false)
      .map(({ label, location, daily }) => ({
        place: asText(label) ?? asText(location),
        days: asObjects(daily).map(readDay),
      })),
  );
}
