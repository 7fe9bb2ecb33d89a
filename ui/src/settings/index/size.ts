import { formatNumber } from "../../shared/text";

const MEGABYTES = { style: "unit", unit: "megabyte", minimumFractionDigits: 1, maximumFractionDigits: 1 } as const;

export const megabytes = (bytes: number) => formatNumber(bytes / 1e6, MEGABYTES);
