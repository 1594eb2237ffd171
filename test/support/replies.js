import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';

export const tokens = (value) => countTokens(typeof value === 'string' ? value : JSON.stringify(value));

/** A `{columns, rows}` table as objects, without the empty cells. */
export function rows(table) {
  return table.rows.map((row) =>
    Object.fromEntries(table.columns.map((name, index) => [name, row[index]]).filter(([, value]) => value !== null)),
  );
}

/** Ways to call tools through a client. Each throws if the call did not end the way it is meant to. */
export function callerFor(client) {
  async function text(name, args, isError) {
    const result = await client.callTool({ name, arguments: args });
    if (Boolean(result.isError) !== isError) {
      throw new Error(`${name} ${isError ? 'did not fail' : 'failed'}: ${result.content[0].text.slice(0, 2000)}`);
    }
    return result.content[0].text;
  }
  const call = async (name, args = {}) => JSON.parse(await text(name, args, false));
  return {
    /** The parsed reply. */
    call,
    /** The message of a call that fails. */
    failure: (name, args = {}) => text(name, args, true),
    /** Previews a change and commits it; returns the commit's reply. */
    async apply(name, args = {}, commit = {}) {
      const preview = await call(name, args);
      if (!preview.change_id) throw new Error(`${name} gave nothing to commit: ${JSON.stringify(preview)}`);
      return call('commit_change', { change_id: preview.change_id, ...commit });
    },
  };
}

/** A reply's clock time, such as 1:02:03, in seconds. */
export const secondsOf = (clock) => clock.split(':').reduce((sum, part) => 60 * sum + Number(part), 0);
