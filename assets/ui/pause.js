import { operateColumn } from "./parts/column.js";

const { cleared } = engine.data.run;
engine.set("leaving", cleared ? "The run will go on from here" : "This room will start again");
operateColumn();
