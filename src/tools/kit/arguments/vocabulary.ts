// Arguments that mean the same in every tool. Their descriptions are short because each is listed many times.

import * as z from 'zod';
import { UserError } from '../../../lib/errors.ts';
import { isTriathlon, parseSport, parseSports, TRIATHLON } from '../../../training/sports.ts';

type OptionalText = z.ZodOptional<z.ZodString>;

export const dateArgument = (description: string): OptionalText => z.string().max(40).optional().describe(description);

/** `from` and `to`, for `pastRange` or `resolveRange`. Say in `defaults` where the range starts without them. */
export const rangeArguments = (defaults: string): Record<'from' | 'to', OptionalText> => ({
  from: dateArgument(`First day; default ${defaults}`),
  to: dateArgument('Last day'),
});

export const sportName = z.string().transform(parseSport);

/** For a race, which may be a triathlon. */
export const raceSport = z.string().transform((name) => (isTriathlon(name) ? TRIATHLON : parseSport(name)));

/** For a tool that can only be about one sport. */
export const sportArgument = sportName.optional().describe('One sport, e.g. Run');

/** For a filter. */
export const sportsArgument = z
  .preprocess((given) => (Array.isArray(given) ? given.join(',') : given), z.string().transform(parseSports))
  .optional()
  .describe('E.g. Run or Ride,Run');

/** No id is 0, so a model's placeholder counts as absent. */
export const idArgument = z.number().int().min(1);

/** Text for `parseDistance`, which needs the athlete's unit for a bare number. */
export const distanceText = z.string().max(30);

/** The same where the released schema says `number`: it stays listed so, and takes `10mi` too. */
export const distanceNumber = z
  .preprocess((given) => (typeof given === 'number' ? String(given) : given), distanceText)
  .meta({ type: 'number' });

export const limitArgument = (usual: number, most: number, what = 'rows'): z.ZodDefault<z.ZodNumber> =>
  z.number().int().min(1).max(most).default(usual).describe(`Most ${what}; default ${usual}`);

/** The only way to empty a field, since an empty value means that none was given. */
export const clearArgument = <const Name extends string>(
  names: readonly [Name, ...Name[]],
): z.ZodOptional<z.ZodArray<z.ZodEnum<{ [Key in Name]: Key }>>> =>
  z.array(z.enum(names)).optional().describe('Fields to empty');

export function refuseSetAndCleared<Name extends string>(
  args: Partial<Record<Name, unknown>>,
  cleared: readonly Name[] = [],
): void {
  const both = cleared.filter((name) => args[name] !== undefined);
  if (both.length > 0) throw new UserError(`${both.join(', ')} is both given and in clear. Keep one of the two.`);
}

/** Refuses arguments that would have no effect. `why` follows their names: "applies only to a power curve". */
export function refuseInapplicable<Args extends object>(
  args: Args,
  names: readonly (keyof Args & string)[],
  why: string,
): void {
  // A model that fills every argument sends false for a switch that it does not want.
  const given = names.filter((name) => args[name] !== undefined && args[name] !== false);
  if (given.length > 0) throw new UserError(`${given.join(', ')} ${why}. Leave it out.`);
}
