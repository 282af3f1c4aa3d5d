import type { Installation } from '../../src/analysis/installation';
import type { ProxyConfig, ProxyDatabase } from '../../src/config';
import { resolveConfig } from '../../src/config/proxy-config';
import { releaseOf } from '../../src/releases/version';
import { shop } from '../config/sample';

/** The proxy `shop`, with the given rules in its one database. */
export function installed(
  rules: Partial<ProxyDatabase> = {},
  config: Partial<ProxyConfig> = {},
  rest: Partial<Installation> = {},
): Installation {
  const version = rest.version ?? '5.5.2';
  return {
    name: 'shop',
    selector: { apps: 'shop' },
    config: resolveConfig(shop(rules, config), 'shop'),
    ...rest,
    version,
    release: releaseOf(version),
  };
}
