import { formatNumber } from "../../shared/text";

const MEGABYTES = { style: "unit", unit: "megabyte", minimumFractionDigits: 1, maximumFractionDigits: 1 } as const;

/** Rounded up, so that little never reads as nothing. */
export const megabytes = (bytes: number) => formatNumber(Math.ceil(bytes / 1e5) / 10, MEGABYTES);
