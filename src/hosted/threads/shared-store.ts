// The store as a thread reaches it: the thread builds each query, and the main thread runs it.
import {
  type ControlledTransaction,
  createQueryId,
  type DatabaseConnection,
  type Driver,
  Kysely,
  type QueryResult,
  type RootOperationNode,
  SqliteAdapter,
  SqliteIntrospector,
} from 'kysely';
import type { Store, Tables } from '../../storage/store.ts';
import type { Callers } from './line.ts';

export interface Queries {
  query<Row>(node: RootOperationNode): Promise<QueryResult<Row>>;
  begin(): Promise<void>;
  /** Does nothing outside a transaction. */
  end(how: 'commit' | 'rollback'): Promise<void>;
}

export function queriesOn(open: () => Promise<Store>): Queries {
  let transaction: Promise<ControlledTransaction<Tables>> | undefined;
  return {
    async query(node) {
      const executor = (await (transaction ?? open())).getExecutor();
      return executor.executeQuery(executor.compileQuery(node, createQueryId()));
    },
    async begin() {
      transaction = open().then((store) => store.startTransaction().execute());
      await transaction.catch((error) => {
        transaction = undefined;
        throw error;
      });
    },
    async end(how) {
      // A commit that fails is followed by a rollback.
      await (await transaction)?.[how]().execute();
      transaction = undefined;
    },
  };
}

/** The end of this thread's last use of the store. A query amid a transaction of its own would wait for ever. */
let lastUse = Promise.resolve();

/** The thread waits for each answer, so no other call's work can come between the steps of a transaction. */
export function storeThrough(main: Callers<Queries>['now']): Store {
  let release = (): void => {};
  const connection: DatabaseConnection = {
    executeQuery: async <Row>({ query }: { query: RootOperationNode }) => main.query(query) as QueryResult<Row>,
    streamQuery() {
      throw new Error('A thread cannot stream from the store.');
    },
  };
  const driver: Driver = {
    async init() {},
    async destroy() {},
    acquireConnection: () =>
      new Promise((acquired) => {
        const use = (done: () => void): void => {
          release = done;
          acquired(connection);
        };
        lastUse = lastUse.then(() => new Promise(use));
      }),
    releaseConnection: async () => release(),
    beginTransaction: async () => main.begin(),
    commitTransaction: async () => main.end('commit'),
    rollbackTransaction: async () => main.end('rollback'),
  };
  return new Kysely({
    dialect: {
      createDriver: () => driver,
      createAdapter: () => new SqliteAdapter(),
      createIntrospector: (database) => new SqliteIntrospector(database),
      createQueryCompiler: () => ({ compileQuery: (query, queryId) => ({ query, queryId, sql: '', parameters: [] }) }),
    },
  });
}
