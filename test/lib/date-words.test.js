import { expect, test } from 'vitest';
import { resolveDate, resolveRange } from '../../src/lib/date-words.ts';

const THURSDAY = '2026-11-05';

test.each([
  ['12 weeks ago', '2026-08-13'],
  ['a month ago', '2026-10-05'],
  ['in 10 days', '2026-11-15'],
  ['2 weeks from now', '2026-11-19'],
  ['July 10', '2026-07-10'],
  ['3rd of Sept 2024', '2024-09-03'],
  ['Feb 29, 2024', '2024-02-29'],
  ['5 November', '2026-11-05'],
  ['end of month', '2026-11-30'],
  ['the start of next year', '2027-01-01'],
])('%s is %s', (text, date) => {
  expect(resolveDate(text, THURSDAY)).toBe(date);
});

test.each([
  ['last 30 days', '2026-10-07', '2026-11-05'],
  ['past week', '2026-10-30', '2026-11-05'],
  ['next 2 weeks', '2026-11-05', '2026-11-18'],
  ['last weekend', '2026-10-31', '2026-11-01'],
  ['March', '2026-03-01', '2026-03-31'],
  ['february 2024', '2024-02-01', '2024-02-29'],
  ['2025-Q4', '2025-10-01', '2025-12-31'],
  ['ytd', '2026-01-01', '2026-11-05'],
  ['last_month', '2026-10-01', '2026-10-31'],
])('%s is %s to %s', (text, from, to) => {
  expect(resolveRange({ from: text, to: text }, THURSDAY, 1)).toEqual({ from, to });
});

test('a day without its year goes by what is asked, and is refused where both years are likely', () => {
  expect(resolveDate('March 7', THURSDAY, 'future')).toBe('2027-03-07');
  expect(resolveRange({ from: '2024-10', to: 'April' }, THURSDAY, 1).to).toBe('2025-04-30');
  expect(resolveRange({ from: 'all', to: 'April' }, THURSDAY, 1).to).toBe('2026-04-30');
  expect(() => resolveDate('Nov 29', THURSDAY)).toThrow('2025-11-29 or 2026-11-29');
  expect(() => resolveDate('Oct 20', THURSDAY, 'future')).toThrow('2026-10-20 or 2027-10-20');
});

test.each(['31 April', '3 weeks', 'in 3 weeks ago', 'marathon', '10/11/2026', 'last 0 days', '1850', 'in 9999 years'])(
  '%s is no date',
  (text) => {
    expect(() => resolveRange({ from: text }, THURSDAY, 1)).toThrow('not a local date');
  },
);

test('a period does not stand for one day', () => {
  expect(() => resolveDate('last week', THURSDAY)).toThrow('2026-10-26 to 2026-11-01');
});
