import { operateColumn } from "./parts/column.js";

operateColumn();
