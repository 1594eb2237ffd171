import { type ApiError, failedWith } from '../../../intervals/errors.ts';
import { UserError } from '../../../lib/errors.ts';
import type { Call } from '../session.ts';

/**
 * A part of an answer that the rest can do without. If it fails in one of these ways, or with none named in any way
 * that has a message for the user, the reply says what is `lacking`, and why.
 */
export function optional<Part>(
  { note }: Pick<Call, 'note'>,
  lacking: string,
  part: Promise<Part>,
  ...kinds: ApiError['kind'][]
): Promise<Part | undefined> {
  return part.catch((error) => {
    if (!(kinds.length > 0 ? failedWith(error, ...kinds) : error instanceof UserError)) throw error;
    note(`${lacking} ${error.message}`);
    return undefined;
  });
}
