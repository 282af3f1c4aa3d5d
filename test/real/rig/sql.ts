import { connect } from 'node:net';
import mysql from 'mysql2/promise';
import pg from 'pg';

export interface Login {
  /** A port on loopback. */
  port: number;
  user: string;
  password: string;
  database?: string;
}

export interface SqlClient {
  /** The rows of one statement. 64-bit numbers come as strings. */
  query(sql: string): Promise<any[]>;
  end(): Promise<void>;
}

export async function connectMySql(login: Login): Promise<SqlClient> {
  const options = { supportBigNumbers: true, bigNumberStrings: true, connectTimeout: 120_000 };
  const stream = connect(login.port, '127.0.0.1').setNoDelay(true);
  const connection = await mysql.createConnection({ ...options, ...login, stream }).catch((error) => {
    // Neither side closes the socket after a refused login, and it would hold up the pod's drain.
    stream.destroy();
    throw error;
  });
  // A lost connection also fails the next query, which is where a test looks.
  connection.on('error', () => {});
  return {
    query: async (sql) => (await connection.query(sql))[0] as any[],
    end: () => connection.end().catch(() => connection.destroy()),
  };
}

export async function connectPostgres(login: Login): Promise<SqlClient> {
  const client = new pg.Client({ host: '127.0.0.1', ...login });
  client.on('error', () => {});
  await client.connect();
  return { query: async (sql) => (await client.query(sql)).rows, end: () => client.end() };
}

/** Runs statements on a connection of their own, and gives the rows of the last. */
export async function runOn(connecting: Promise<SqlClient>, ...statements: string[]) {
  const client = await connecting;
  try {
    let rows: any[] = [];
    for (const statement of statements) rows = await client.query(statement);
    return rows;
  } finally {
    await client.end();
  }
}
