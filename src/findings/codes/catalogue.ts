/** Finding codes, each with its one severity and the sentence that docs/findings.md prints for it. */
export type Catalogue = Readonly<Record<string, readonly [severity: 'error' | 'risk' | 'warning', when: string]>>;
