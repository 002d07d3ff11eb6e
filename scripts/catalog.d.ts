// The globals that Django's JavaScript catalogue defines.

declare function gettext(message: string): string;
declare function gettext_noop(message: string): string;
declare function ngettext(singular: string, plural: string, count: number): string;
declare function pgettext(context: string, message: string): string;
declare function npgettext(context: string, singular: string, plural: string, count: number): string;
declare function interpolate(format: string, values: unknown[], named?: false): string;
declare function interpolate(format: string, values: Record<string, unknown>, named: true): string;
