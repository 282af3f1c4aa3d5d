import type { DatabaseModel, EncryptColumnModel, EncryptTargetModel } from '../../model/database';
import { speaks } from '../dialect';
import { supports } from '../features';
import { AlgorithmSection } from './algorithm-section';
import type { Context } from './context';
import { byName, type Mapping, Tagged } from './yaml';

export function writeEncrypt(tables: DatabaseModel['encryptTables'], context: Context): Tagged {
  const encryptors = new AlgorithmSection('encryptor', context);

  function writeColumn(
    table: string,
    { name, cipher, assistedQuery, likeQuery, plainColumn }: EncryptColumnModel,
  ): Mapping {
    const declare = (target: EncryptTargetModel | undefined, ...role: string[]): string | undefined =>
      target && encryptors.add(target.encryptor, table, name, ...role);
    if (speaks(context.release, 'nestedEncryptColumns')) {
      return {
        cipher: { name: cipher.name, encryptorName: declare(cipher) },
        assistedQuery: { name: assistedQuery?.name, encryptorName: declare(assistedQuery, 'assisted') },
        likeQuery: { name: likeQuery?.name, encryptorName: declare(likeQuery, 'like') },
      };
    }
    return {
      cipherColumn: cipher.name,
      encryptorName: declare(cipher),
      assistedQueryColumn: assistedQuery?.name,
      assistedQueryEncryptorName: supports(context.release, 'assistedQuery')
        ? declare(assistedQuery, 'assisted')
        : undefined,
      likeQueryColumn: likeQuery?.name,
      likeQueryEncryptorName: declare(likeQuery, 'like'),
      plainColumn,
    };
  }

  return new Tagged('ENCRYPT', {
    tables: byName(tables, ({ name, columns }) => ({
      columns: byName(columns, (column) => writeColumn(name, column)),
    })),
    encryptors: encryptors.mapping,
  });
}
