import { expect, test } from 'vitest';
import { formatHost, parseJdbcUrl } from '../../src/model/jdbc-url';

test.each([
  ['jdbc:mysql://db-0:3307/shop?useSSL=false', 'MySQL', ['db-0:3307'], 'shop'],
  ['jdbc:mysql://DB/shop', 'MySQL', ['db:3306'], 'shop'],
  ['jdbc:mysql://db?serverTimezone=Asia/Shanghai', 'MySQL', ['db:3306'], undefined],
  ['jdbc:mysql:///shop', 'MySQL', ['localhost:3306'], 'shop'],
  ['jdbc:mysql:loadbalance://a:1,b/shop', 'MySQL', ['a:1', 'b:3306'], 'shop'],
  ['jdbc:mysql://ann:word@a:1/shop', 'MySQL', ['a:1'], 'shop'],
  ['jdbc:mysql://(host=a,port=1),address=(port=2)(host=b)/shop', 'MySQL', ['a:1', 'b:2'], 'shop'],
  ['jdbc:mysql://ann:word@[a:1,b:2]/shop', 'MySQL', ['a:1', 'b:2'], 'shop'],
  ['jdbc:mariadb:sequential://a,b:2/shop', 'MySQL', ['a:3306', 'b:2'], 'shop'],
  ['jdbc:postgresql://[::1]:5433,[fe80::2]/shop', 'PostgreSQL', ['[::1]:5433', '[fe80::2]:5432'], 'shop'],
  ['jdbc:postgresql://[::1],[::2]/shop', 'PostgreSQL', ['[::1]:5432', '[::2]:5432'], 'shop'],
  ['jdbc:postgresql:shop', 'PostgreSQL', ['localhost:5432'], 'shop'],
  ['jdbc:postgresql:/', 'PostgreSQL', ['localhost:5432'], undefined],
  ['jdbc:opengauss://db/shop', 'openGauss', ['db:5432'], 'shop'],
  ['jdbc:sqlserver://db:1433;databaseName=shop', undefined, ['db:1433'], undefined],
  ['jdbc:h2:mem:shop;MODE=MySQL', undefined, [], undefined],
])('reads %s', (url, dialect, hosts, database) => {
  const parsed = parseJdbcUrl(url)!;
  expect([parsed.dialect, parsed.hosts.map(formatHost), parsed.database]).toEqual([dialect, hosts, database]);
});

test.each(['', 'mysql://db/shop', 'db:3306', ' jdbc:mysql://db/shop'])('takes %j for no JDBC URL', (url) => {
  expect(parseJdbcUrl(url)).toBeUndefined();
});
