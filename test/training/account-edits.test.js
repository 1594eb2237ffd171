import { describe, expect, test } from 'vitest';
import { editedItem } from '../../src/training/custom-item-entry.ts';
import { parseGearDistance, usageLeft } from '../../src/training/records/gear.ts';
import { editedGroup } from '../../src/training/settings/thresholds.ts';
import { METRIC } from '../../src/training/units.ts';
import { wellnessChanges } from '../../src/training/wellness-entry.ts';

const IMPERIAL = { ...METRIC, distance: 'mi', weight: 'lb' };
const athlete = { units: METRIC, sport_settings: [], custom_fields: [] };

test.each([
  ['500', METRIC, 500_000],
  ['500', IMPERIAL, 804_672],
  ['25,000 km', IMPERIAL, 25_000_000],
  ['400mi', METRIC, 643_738],
])('gear that has gone %s', (text, units, metres) => {
  expect(parseGearDistance(text, units)).toBe(metres);
});

test('a reminder has left what its limits allow, and less than nothing when overdue', () => {
  const reminder = { distance_m: 300_000, days: 30, used: { distance_m: 320_000, days: 12, time_s: 40_000 } };
  expect(usageLeft(reminder)).toEqual({ distance_m: -20_000, days: 18 });
});

test('wellness is stored in metric units, and zero counts only where a body can give it', () => {
  const given = Object.entries({ weight: 154, sleep: 7.5, fatigue: 'high', hrv: 0, steps: 0 });
  // 154 x 0.45359237 kg.
  expect(wellnessChanges(given, ['mood'], { ...athlete, units: IMPERIAL })).toStrictEqual({
    weight_kg: 69.853,
    sleep_s: 27_000,
    fatigue_rating: 3,
    steps: 0,
    mood: undefined,
  });
  expect(() => wellnessChanges([['hrv', 60]], ['hrv'], athlete)).toThrow(/named twice/);
});

describe("a sport's settings", () => {
  const own = { sports: ['Run'], lthr: 170, max_hr: 190, hr_zones: [140, 165, 190] };
  const edited = (request) => editedGroup({ own }, { sport: 'Run', ...request }, athlete);

  test('a first threshold pace is a speed, and brings seven zones', () => {
    const { threshold_speed, pace_zones } = edited({ threshold_pace: '4:10/km' });
    expect([threshold_speed, pace_zones.length]).toEqual([4, 7]);
  });

  test('the last heart-rate zone ends at the maximum', () => {
    expect(edited({ max_hr: 195 }).hr_zones).toEqual([140, 165, 195]);
    expect(edited({ hr_zones: [145, 172] }).hr_zones).toEqual([145, 172, 190]);
  });

  test("a new group starts with Other's heart rates", () => {
    const group = editedGroup({ other: { ...own, sports: ['Other'] } }, { sport: 'Rowing' }, athlete);
    expect(group).toEqual({ ...own, sports: ['Rowing'] });
  });
});

test("a custom item's content is merged, and loses only the keys named in clear", () => {
  const content = { code: 'Coffee', type: 'numeric', aggregate: 'SUM' };
  const held = { id: '1', name: 'Coffee', type: 'INPUT_FIELD', image: 'a.png', content: { ...content, units: 'cups' } };
  expect(editedItem({ content: { min: 0 }, clear: ['image', 'content.units'] }, held)).toEqual({
    name: 'Coffee',
    type: 'INPUT_FIELD',
    content: { ...content, min: 0 },
  });
  expect(() => editedItem({ clear: ['name'] }, held)).toThrow(/clear takes/);
  expect(() => editedItem({ clear: ['content.code'] }, held)).toThrow(/valid code/);
});
