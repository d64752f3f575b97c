BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE calls (
	id INTEGER NOT NULL, 
	table_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	closed BOOLEAN NOT NULL, 
	message_id INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "calls" VALUES(1456074443980800079,1456074443980800016,1456074443980800025,0,1456074443980800081,'{"title":"Athletics vs a hidden target","ask":{"skill":"Athletics","difficulty":13,"hidden":true},"called":[3,4,1,2]}');
INSERT INTO "calls" VALUES(1456074443980800121,1456074443980800044,1456074443980800021,1,1456074443980800122,'{"title":"Kara asks for help · Climb vs 12","ask":{"skill":"Climb","difficulty":12},"called":[7],"then":{"skill":"Climb","difficulty":12,"aids":["rope"],"options":{"superior":"1"}}}');
CREATE TABLE changes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	character_id INTEGER NOT NULL, 
	table_id INTEGER NOT NULL, 
	batch INTEGER NOT NULL, 
	user_id INTEGER, 
	was_owner_id INTEGER, 
	what TEXT NOT NULL, 
	was_sheet TEXT NOT NULL, 
	was_npc BOOLEAN NOT NULL, 
	was_deleted BOOLEAN NOT NULL, 
	undone BOOLEAN NOT NULL, 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE
);
INSERT INTO "changes" VALUES(1,1,1456074443980800016,1456074443980800031,1456074443980800021,1456074443980800021,'Created.','{"name":"Ruth","species":"Human","career":"Soldier","characteristics":{"MS":4,"RS":3,"MIG":4,"END":4,"AGI":3,"INT":3,"WIT":2,"RES":3,"PRE":2},"primary":["Melee (all)","Athletics","Resist (Fear)"],"secondary":["Intimidation","Perception","Ranged (Firearms)"],"ranks":{"Melee (Basic)":1},"adaptable":"Boating","xp":5}',0,1,0);
INSERT INTO "changes" VALUES(2,2,1456074443980800016,1456074443980800034,1456074443980800022,1456074443980800022,'Created.','{"name":"Tomas","career":"Trapper","characteristics":{"MS":2,"RS":4,"MIG":3,"END":3,"AGI":3,"INT":2,"WIT":4,"RES":2,"PRE":2},"ranks":{"Stealth":1,"Survival":0,"Perception":0,"Ranged (Bows)":0,"Resist (Hardship)":0,"Knowledge (Nature)":0},"talents":[{"name":"Rover","bonus":1,"skills":["Stealth"],"condition":"in wilderness"}]}',0,1,0);
INSERT INTO "changes" VALUES(3,3,1456074443980800016,1456074443980800037,1456074443980800023,1456074443980800023,'Created.','{"name":"Celeste","career":"Envoy","characteristics":{"MS":2,"RS":2,"MIG":2,"END":2,"AGI":3,"INT":4,"WIT":3,"RES":3,"PRE":4},"ranks":{"Persuasion":2,"Deception":1,"Insight":1,"Knowledge (Law)":0,"Knowledge (Cultures)":0},"talents":[{"name":"Dealmaker","bonus":1,"skills":["Persuasion"],"condition":"when bargaining"}]}',0,1,0);
INSERT INTO "changes" VALUES(4,4,1456074443980800016,1456074443980800040,1456074443980800024,1456074443980800024,'Created.','{"name":"Jacob","career":"Woods Runner","characteristics":{"MS":3,"RS":4,"MIG":3,"END":4,"AGI":3,"INT":2,"WIT":4,"RES":2,"PRE":2},"ranks":{"Survival":1,"Boating":0,"Stealth":0,"Perception":0},"talents":[{"name":"Hunter''s Eye","bonus":1,"skills":["Survival"],"condition":"when tracking"}]}',0,1,0);
INSERT INTO "changes" VALUES(5,5,1456074443980800016,1456074443980800042,1456074443980800025,NULL,'Created.','{"name":"Fence","totals":{"Insight":4,"Perception":3,"Deception":5}}',1,1,0);
INSERT INTO "changes" VALUES(6,1,1456074443980800016,1456074443980800090,1456074443980800025,1456074443980800021,'+3 XP. Now XP: 8. Was XP: 5.','{"name":"Ruth","species":"Human","career":"Soldier","characteristics":{"MS":4,"RS":3,"MIG":4,"END":4,"AGI":3,"INT":3,"WIT":2,"RES":3,"PRE":2},"primary":["Melee (all)","Athletics","Resist (Fear)"],"secondary":["Intimidation","Perception","Ranged (Firearms)"],"ranks":{"Melee (Basic)":1},"adaptable":"Boating","xp":5}',0,0,0);
INSERT INTO "changes" VALUES(7,2,1456074443980800016,1456074443980800090,1456074443980800025,1456074443980800022,'+3 XP. Now XP: 3.','{"name":"Tomas","career":"Trapper","characteristics":{"MS":2,"RS":4,"MIG":3,"END":3,"AGI":3,"INT":2,"WIT":4,"RES":2,"PRE":2},"ranks":{"Stealth":1,"Survival":0,"Perception":0,"Ranged (Bows)":0,"Resist (Hardship)":0,"Knowledge (Nature)":0},"talents":[{"name":"Rover","bonus":1,"skills":["Stealth"],"condition":"in wilderness"}]}',0,0,0);
INSERT INTO "changes" VALUES(8,3,1456074443980800016,1456074443980800090,1456074443980800025,1456074443980800023,'+3 XP. Now XP: 3.','{"name":"Celeste","career":"Envoy","characteristics":{"MS":2,"RS":2,"MIG":2,"END":2,"AGI":3,"INT":4,"WIT":3,"RES":3,"PRE":4},"ranks":{"Persuasion":2,"Deception":1,"Insight":1,"Knowledge (Law)":0,"Knowledge (Cultures)":0},"talents":[{"name":"Dealmaker","bonus":1,"skills":["Persuasion"],"condition":"when bargaining"}]}',0,0,0);
INSERT INTO "changes" VALUES(9,4,1456074443980800016,1456074443980800090,1456074443980800025,1456074443980800024,'+3 XP. Now XP: 3.','{"name":"Jacob","career":"Woods Runner","characteristics":{"MS":3,"RS":4,"MIG":3,"END":4,"AGI":3,"INT":2,"WIT":4,"RES":2,"PRE":2},"ranks":{"Survival":1,"Boating":0,"Stealth":0,"Perception":0},"talents":[{"name":"Hunter''s Eye","bonus":1,"skills":["Survival"],"condition":"when tracking"}]}',0,0,0);
INSERT INTO "changes" VALUES(10,1,1456074443980800016,1456074443980800096,1456074443980800021,1456074443980800021,'Soldier to Scout. Now Career: Scout; Former careers: Soldier; Primary: Stealth; Secondary: Survival; Familiar: Athletics; Familiar: Boating; Familiar: Intimidation; Familiar: Melee (Brawling); Familiar: Melee (Flexible); Familiar: Melee (Polearms); Familiar: Melee (Staves); Familiar: Melee (Two-Handed); Familiar: Perception; Familiar: Ranged (Firearms); Familiar: Resist (Fear). Was Career: Soldier; Primary: Melee (all); Primary: Athletics; Primary: Resist (Fear); Secondary: Intimidation; Secondary: Perception; Secondary: Ranged (Firearms).','{"name":"Ruth","species":"Human","career":"Soldier","characteristics":{"MS":4,"RS":3,"MIG":4,"END":4,"AGI":3,"INT":3,"WIT":2,"RES":3,"PRE":2},"primary":["Melee (all)","Athletics","Resist (Fear)"],"secondary":["Intimidation","Perception","Ranged (Firearms)"],"ranks":{"Melee (Basic)":1},"adaptable":"Boating","xp":8}',0,0,0);
INSERT INTO "changes" VALUES(11,2,1456074443980800016,1456074443980800097,1456074443980800022,1456074443980800022,'Now Name: Zoë 李; Cap: WIT; Note: likes cats. Was Name: Tomas.','{"name":"Tomas","career":"Trapper","characteristics":{"MS":2,"RS":4,"MIG":3,"END":3,"AGI":3,"INT":2,"WIT":4,"RES":2,"PRE":2},"ranks":{"Stealth":1,"Survival":0,"Perception":0,"Ranged (Bows)":0,"Resist (Hardship)":0,"Knowledge (Nature)":0},"talents":[{"name":"Rover","bonus":1,"skills":["Stealth"],"condition":"in wilderness"}],"xp":3}',0,0,0);
INSERT INTO "changes" VALUES(12,4,1456074443980800016,1456074443980800099,1456074443980800024,1456074443980800024,'Deleted.','{"name":"Jacob","career":"Woods Runner","characteristics":{"MS":3,"RS":4,"MIG":3,"END":4,"AGI":3,"INT":2,"WIT":4,"RES":2,"PRE":2},"ranks":{"Survival":1,"Boating":0,"Stealth":0,"Perception":0},"talents":[{"name":"Hunter''s Eye","bonus":1,"skills":["Survival"],"condition":"when tracking"}],"xp":3}',0,0,0);
INSERT INTO "changes" VALUES(13,3,1456074443980800016,1456074443980800101,1456074443980800023,1456074443980800023,'Now AGI 4. Was AGI 3.','{"name":"Celeste","career":"Envoy","characteristics":{"MS":2,"RS":2,"MIG":2,"END":2,"AGI":3,"INT":4,"WIT":3,"RES":3,"PRE":4},"ranks":{"Persuasion":2,"Deception":1,"Insight":1,"Knowledge (Law)":0,"Knowledge (Cultures)":0},"talents":[{"name":"Dealmaker","bonus":1,"skills":["Persuasion"],"condition":"when bargaining"}],"xp":3}',0,0,1);
INSERT INTO "changes" VALUES(14,3,1456074443980800016,1456074443980800103,1456074443980800023,1456074443980800023,'Undid: Now AGI 4. Was AGI 3.','{"name":"Celeste","career":"Envoy","characteristics":{"MS":2,"RS":2,"MIG":2,"END":2,"AGI":4,"INT":4,"WIT":3,"RES":3,"PRE":4},"ranks":{"Persuasion":2,"Deception":1,"Insight":1,"Knowledge (Law)":0,"Knowledge (Cultures)":0},"talents":[{"name":"Dealmaker","bonus":1,"skills":["Persuasion"],"condition":"when bargaining"}],"xp":3}',0,0,1);
INSERT INTO "changes" VALUES(15,6,1456074443980800044,1456074443980800113,1456074443980800025,NULL,'Created.','{"name":"Guard","totals":{"Block":5}}',1,1,0);
INSERT INTO "changes" VALUES(16,7,1456074443980800044,1456074443980800116,1456074443980800021,1456074443980800021,'Created.','{"name":"Kara","stats":{"STR":4,"FIN":5,"BOD":3,"MEN":2},"skills":[{"name":"Whip","rank":2,"type":"T","stats":[["FIN"]],"attack":true}],"gear":[{"name":"rope","bonus":1,"skills":["Climb"]}],"style":[{"name":"trip","bonus":1,"skills":["Martial Arts"]}]}',0,1,0);
INSERT INTO "changes" VALUES(17,8,1456074443980800044,1456074443980800119,1456074443980800022,1456074443980800022,'Created.','{"name":"Bo","stats":{"STR":1,"FIN":2,"BOD":1},"skills":[{"name":"Heal","rank":1,"type":"S"},{"name":"Starship","rank":1}]}',0,1,0);
CREATE TABLE characters (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	table_id INTEGER NOT NULL, 
	owner_id INTEGER, 
	"key" TEXT NOT NULL, 
	system TEXT NOT NULL, 
	sheet TEXT NOT NULL, 
	npc BOOLEAN NOT NULL, 
	deleted BOOLEAN NOT NULL, 
	version INTEGER NOT NULL
);
INSERT INTO "characters" VALUES(1,1456074443980800016,1456074443980800021,'ruth','frontier','{"name":"Ruth","species":"Human","career":"Scout","former_careers":["Soldier"],"characteristics":{"MS":4,"RS":3,"MIG":4,"END":4,"AGI":3,"INT":3,"WIT":2,"RES":3,"PRE":2},"primary":["Stealth"],"secondary":["Survival"],"ranks":{"Athletics":0,"Boating":0,"Intimidation":0,"Melee (Basic)":1,"Melee (Brawling)":0,"Melee (Flexible)":0,"Melee (Polearms)":0,"Melee (Staves)":0,"Melee (Two-Handed)":0,"Perception":0,"Ranged (Firearms)":0,"Resist (Fear)":0},"adaptable":"Boating","xp":8}',0,0,3);
INSERT INTO "characters" VALUES(2,1456074443980800016,1456074443980800022,'zoe 李','frontier','{"name":"Zoë 李","notes":["likes cats"],"career":"Trapper","characteristics":{"MS":2,"RS":4,"MIG":3,"END":3,"AGI":3,"INT":2,"WIT":4,"RES":2,"PRE":2},"caps":["WIT"],"ranks":{"Stealth":1,"Survival":0,"Perception":0,"Ranged (Bows)":0,"Resist (Hardship)":0,"Knowledge (Nature)":0},"talents":[{"name":"Rover","bonus":1,"skills":["Stealth"],"condition":"in wilderness"}],"xp":3}',0,0,3);
INSERT INTO "characters" VALUES(3,1456074443980800016,1456074443980800023,'celeste','frontier','{"name":"Celeste","career":"Envoy","characteristics":{"MS":2,"RS":2,"MIG":2,"END":2,"AGI":3,"INT":4,"WIT":3,"RES":3,"PRE":4},"ranks":{"Persuasion":2,"Deception":1,"Insight":1,"Knowledge (Law)":0,"Knowledge (Cultures)":0},"talents":[{"name":"Dealmaker","bonus":1,"skills":["Persuasion"],"condition":"when bargaining"}],"xp":3}',0,0,4);
INSERT INTO "characters" VALUES(4,1456074443980800016,1456074443980800024,'jacob','frontier','{"name":"Jacob","career":"Woods Runner","characteristics":{"MS":3,"RS":4,"MIG":3,"END":4,"AGI":3,"INT":2,"WIT":4,"RES":2,"PRE":2},"ranks":{"Survival":1,"Boating":0,"Stealth":0,"Perception":0},"talents":[{"name":"Hunter''s Eye","bonus":1,"skills":["Survival"],"condition":"when tracking"}],"xp":3}',0,1,3);
INSERT INTO "characters" VALUES(5,1456074443980800016,NULL,'fence','frontier','{"name":"Fence","totals":{"Insight":4,"Perception":3,"Deception":5}}',1,0,1);
INSERT INTO "characters" VALUES(6,1456074443980800044,NULL,'guard','fluid','{"name":"Guard","totals":{"Block":5}}',1,0,1);
INSERT INTO "characters" VALUES(7,1456074443980800044,1456074443980800021,'kara','fluid','{"name":"Kara","stats":{"STR":4,"FIN":5,"BOD":3,"MEN":2},"skills":[{"name":"Whip","rank":2,"type":"T","stats":[["FIN"]],"attack":true}],"gear":[{"name":"rope","bonus":1,"skills":["Climb"]}],"style":[{"name":"trip","bonus":1,"skills":["Martial Arts"]}]}',0,0,1);
INSERT INTO "characters" VALUES(8,1456074443980800044,1456074443980800022,'bo','fluid','{"name":"Bo","stats":{"STR":1,"FIN":2,"BOD":1},"skills":[{"name":"Heal","rank":1,"type":"S"},{"name":"Starship","rank":1}]}',0,0,1);
CREATE TABLE choices (
	user_id INTEGER NOT NULL, 
	channel_id INTEGER NOT NULL, 
	chosen INTEGER NOT NULL, 
	character_id INTEGER NOT NULL, 
	PRIMARY KEY (user_id, channel_id), 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE
);
INSERT INTO "choices" VALUES(1456074443980800021,1456074443980800019,1456074443980800031,1);
INSERT INTO "choices" VALUES(1456074443980800022,1456074443980800019,1456074443980800034,2);
INSERT INTO "choices" VALUES(1456074443980800023,1456074443980800019,1456074443980800037,3);
INSERT INTO "choices" VALUES(1456074443980800024,1456074443980800019,1456074443980800040,4);
INSERT INTO "choices" VALUES(1456074443980800021,1456074443980800044,1456074443980800116,7);
INSERT INTO "choices" VALUES(1456074443980800022,1456074443980800044,1456074443980800119,8);
CREATE TABLE drafts (
	id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "drafts" VALUES(1456074443980800094,1456074443980800021,'"Career: Scout; Primary: Stealth; Secondary: Survival"');
CREATE TABLE gms (
	table_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	since INTEGER NOT NULL, 
	PRIMARY KEY (table_id, user_id)
);
INSERT INTO "gms" VALUES(1456074443980800016,1456074443980800025,1456074443980800028);
INSERT INTO "gms" VALUES(1456074443980800044,1456074443980800025,1456074443980800107);
CREATE TABLE macros (
	user_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	dice TEXT NOT NULL, 
	PRIMARY KEY (user_id, name)
);
INSERT INTO "macros" VALUES(1456074443980800021,'zap','4d6!kh3 # lightning');
CREATE TABLE rolls (
	id INTEGER NOT NULL, 
	table_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	channel_id INTEGER NOT NULL, 
	room_id INTEGER, 
	character_id INTEGER, 
	call_id INTEGER, 
	private BOOLEAN NOT NULL, 
	amendable BOOLEAN NOT NULL, 
	faces BLOB NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "rolls" VALUES(1456074443980800047,1456074443980800016,1456074443980800021,1456074443980800019,1456074443980800019,1,NULL,0,1,X'06060606','{"check":{"who":"Ruth","skill":"Deftness","against":"Medium 11","verdict":{"success":true,"name":"Success"},"sums":[{"throws":[{"sides":6,"faces":[6,6]}],"terms":[["Agility",3],["untrained",-2],["situation",1]],"total":14}],"note":"the strongbox","amendment":"+1","first":{"who":"Ruth","skill":"Deftness","against":"Medium 11","verdict":{"success":true,"name":"Success"},"sums":[{"throws":[{"sides":6,"faces":[6,6]}],"terms":[["Agility",3],["untrained",-2]],"total":13}],"note":"the strongbox"}},"ask":{"skill":"Deftness","difficulty":11,"modifiers":[1],"note":"the strongbox"},"tray":{"check":[6,6]}}');
INSERT INTO "rolls" VALUES(1456074443980800051,1456074443980800016,1456074443980800022,1456074443980800019,1456074443980800019,2,NULL,0,1,X'06020605','{"check":{"who":"Tomas","skill":"Stealth","against":"","verdict":null,"sums":[{"throws":[{"sides":6,"faces":[2,5]}],"terms":[["Agility",3],["Trained",1],["Rover",1]],"total":12}],"ladder":[["Easy 9",{"success":true,"name":"Success without rolling"}],["Medium 11",{"success":true,"name":"Success"}],["Hard 13",{"success":false,"name":"Failure","margin":", failed by 1","severity":1}],["Daunting 15",{"success":false,"name":"Failure","margin":", failed by 3","severity":1}]]},"ask":{"skill":"Stealth","aids":["Rover"]},"tray":{"check":[2,5]}}');
INSERT INTO "rolls" VALUES(1456074443980800053,1456074443980800016,1456074443980800023,1456074443980800019,1456074443980800019,3,NULL,0,1,X'06020601','{"check":{"who":"Celeste","skill":"Deception","against":"Fence''s Insight","verdict":{"success":false,"name":"Failure","margin":", failed by 4","severity":1},"sums":[{"throws":[{"sides":6,"faces":[2,1]}],"terms":[["Presence",4],["Trained",1]],"total":8}],"rival":{"throws":[{"sides":6,"faces":[2,6]}],"terms":[["Insight",4]],"total":12,"label":"Fence"},"veil":"Fence"},"ask":{"skill":"Deception","rival_id":5},"tray":{"check":[2,1],"rival":[2,6]}}');
INSERT INTO "rolls" VALUES(1456074443980800055,1456074443980800016,1456074443980800024,1456074443980800019,1456074443980800019,4,NULL,0,1,X'','{"check":{"who":"Jacob","skill":"Survival","against":"Easy 9","verdict":{"success":true,"name":"Success without rolling"},"sums":[],"effects":["A talent applies and the task is easy enough, so no dice are needed."]},"ask":{"skill":"Survival","difficulty":9,"aids":["Hunter''s Eye"]}}');
INSERT INTO "rolls" VALUES(1456074443980800057,1456074443980800016,1456074443980800024,1456074443980800019,1456074443980800019,4,NULL,1,1,X'06010604','{"check":{"who":"Jacob","skill":"Boating","against":"Easy 9","verdict":{"success":false,"name":"Failure","margin":", failed by 1","severity":1},"sums":[{"throws":[{"sides":6,"faces":[1,4]}],"terms":[["Agility",3],["Familiar",0]],"total":8}]},"ask":{"skill":"Boating","difficulty":9,"audience":1},"tray":{"check":[1,4]}}');
INSERT INTO "rolls" VALUES(1456074443980800076,1456074443980800016,1456074443980800022,1456074443980800019,1456074443980800019,2,NULL,0,0,X'06030606','{"check":{"who":"Tomas","skill":"Perception","against":"","verdict":null,"sums":[{"throws":[{"sides":6,"faces":[3,6]}],"terms":[["Wits",4],["Familiar",0]],"total":13}],"ladder":[["Easy 9",{"success":true,"name":"Success"}],["Medium 11",{"success":true,"name":"Success"}],["Hard 13",{"success":true,"name":"Success"}],["Daunting 15",{"success":false,"name":"Failure","margin":", failed by 2","severity":1}]]}}');
INSERT INTO "rolls" VALUES(1456074443980800082,1456074443980800016,1456074443980800021,1456074443980800019,1456074443980800019,1,1456074443980800079,0,1,X'06050602','{"check":{"who":"Ruth","skill":"Athletics","against":"Hard 13","verdict":{"success":false,"name":"Failure","margin":", failed by 2","severity":1},"sums":[{"throws":[{"sides":6,"faces":[5,2]}],"terms":[["Might",4],["Familiar",0]],"total":11}],"veil":"a hidden target"},"ask":{"skill":"Athletics","difficulty":13,"hidden":true},"tray":{"check":[5,2]}}');
INSERT INTO "rolls" VALUES(1456074443980800085,1456074443980800016,1456074443980800021,1456074443980800019,1456074443980800019,NULL,NULL,0,0,X'060606020602060306050603060506010603','{"dice":{"who":"Ruth","notation":"2# 4d6!kh3 + 4dF ≥ 12","between":["4d6!kh3"," + 4dF",""],"runs":[{"throws":[{"sides":6,"faces":[6,2,2,3,5],"marks":[4,1,1,0,0]},{"sides":3,"faces":[0,0,-1,1],"fudge":true}],"total":14,"success":true},{"throws":[{"sides":6,"faces":[3,5,1,3],"marks":[0,0,1,0]},{"sides":3,"faces":[0,-1,0,0],"fudge":true}],"total":10,"success":false}],"target":"≥ 12","note":"lightning"},"line":"2#zap + 4dF >= 12","macros":{"zap":"4d6!kh3 # lightning"}}');
INSERT INTO "rolls" VALUES(1456074443980800123,1456074443980800044,1456074443980800022,1456074443980800044,1456074443980800044,8,1456074443980800121,0,1,X'060406060605','{"check":{"who":"Bo","skill":"Climb","against":"12","verdict":{"success":true,"name":"Success","margin":" of 4"},"sums":[{"throws":[{"sides":6,"faces":[4,6,5]}],"terms":[["FIN/STR",1]],"total":16}],"effects":["Climbs 3 m. A natural climber adds 4 m to their speed instead."]},"ask":{"skill":"Climb","difficulty":12},"tray":{"check":[4,6,5]}}');
INSERT INTO "rolls" VALUES(1456074443980800124,1456074443980800044,1456074443980800021,1456074443980800044,1456074443980800044,7,NULL,0,1,X'0606060406020602','{"check":{"who":"Kara","skill":"Climb","against":"12","verdict":{"success":true,"name":"Success","margin":" of 6"},"sums":[{"throws":[{"sides":6,"faces":[6,4,2,2],"marks":[0,0,0,1],"label":"Superior 1"}],"terms":[["FIN/STR",4],["rope",1],["Bo''s help",1]],"total":18}],"effects":["Climbs 4 m. A natural climber adds 6 m to their speed instead."]},"ask":{"skill":"Climb","difficulty":12,"aids":["rope"],"options":{"superior":"1"},"helpers":[["Bo",{"success":true,"name":"Success"}]]},"tray":{"check":[6,4,2,2]}}');
INSERT INTO "rolls" VALUES(1456074443980800125,1456074443980800044,1456074443980800021,1456074443980800044,1456074443980800044,7,NULL,0,1,X'060406060601060206010604','{"check":{"who":"Kara","skill":"Long run, 2 hours at a jog","against":"","verdict":{"success":true,"name":"Success"},"sums":[{"throws":[{"sides":6,"faces":[4,6,1]}],"terms":[["FIN/BOD",4]],"total":15,"label":"Hour 1 vs 10","verdict":{"success":true,"name":"Success","margin":" of 5"}},{"throws":[{"sides":6,"faces":[2,1,4]}],"terms":[["FIN/BOD",4]],"total":11,"label":"Hour 2 vs 11","verdict":{"success":true,"name":"Success","margin":" of 0"}}],"effects":["The pace holds, at no cost."]},"ask":{"options":{"pace":"jog","hours":"2"}},"tray":{"check":[4,6,1],"check 1":[2,1,4]}}');
INSERT INTO "rolls" VALUES(1456074443980800127,1456074443980800044,1456074443980800021,1456074443980800044,1456074443980800044,7,NULL,0,1,X'060506050604','{"check":{"who":"Kara","skill":"Block","against":"10","verdict":{"success":true,"name":"Success","margin":" of 6"},"sums":[{"throws":[{"sides":6,"faces":[5,5,4]}],"terms":[["MEN",2]],"total":16}],"remarks":["The GM is told what this shows of Guard''s Block."],"for_gm":["Guard''s Block bonus is +5: Block +5."]},"ask":{"skill":"Block","rival_id":6,"options":{"stats":"MEN","inspect":"yes"}},"tray":{"check":[5,5,4]}}');
CREATE TABLE secrets (
	id INTEGER NOT NULL, 
	part INTEGER NOT NULL, 
	table_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	channel_id INTEGER NOT NULL, 
	room_id INTEGER, 
	character_id INTEGER, 
	call_id INTEGER, 
	roller_id INTEGER NOT NULL, 
	silent BOOLEAN NOT NULL, 
	waiting BOOLEAN NOT NULL, 
	revealed BOOLEAN NOT NULL, 
	skill TEXT NOT NULL, 
	answer TEXT NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (id, part)
);
INSERT INTO "secrets" VALUES(1456074443980800061,0,1456074443980800016,1456074443980800021,1456074443980800019,1456074443980800019,1,NULL,1456074443980800021,0,0,0,'Knowledge (Alchemy)','It is water.','{"check":{"who":"Ruth","skill":"Knowledge (Alchemy)","against":"Medium 11","verdict":{"success":false,"name":"Disaster","margin":", failed by 5","severity":3},"sums":[{"throws":[{"sides":6,"faces":[4,1]}],"terms":[["Intellect",3],["untrained",-2]],"total":6}],"ladder":[["Easy 9",{"success":false,"name":"Fumble","margin":", failed by 3","severity":2}],["Medium 11",{"success":false,"name":"Disaster","margin":", failed by 5","severity":3}],["Hard 13",{"success":false,"name":"Disaster","margin":", failed by 7","severity":3}],["Daunting 15",{"success":false,"name":"Disaster","margin":", failed by 9","severity":3}]],"effects":["The GM decides what goes wrong. With a potion, they might sip it to check, and take the whole effect."]},"ask":{"skill":"Knowledge (Alchemy)","difficulty":11,"audience":2},"tray":{"check":[4,1]}}');
INSERT INTO "secrets" VALUES(1456074443980800071,0,1456074443980800016,1456074443980800023,1456074443980800019,1456074443980800019,3,NULL,1456074443980800025,1,1,0,'Perception','','{"check":{"who":"Celeste","skill":"Perception","against":"","verdict":null,"sums":[{"throws":[{"sides":6,"faces":[6,5]}],"terms":[["Wits",3],["untrained",-1]],"total":13}],"ladder":[["Easy 9",{"success":true,"name":"Success"}],["Medium 11",{"success":true,"name":"Success"}],["Hard 13",{"success":true,"name":"Success"}],["Daunting 15",{"success":false,"name":"Failure","margin":", failed by 2","severity":1}]]},"ask":{"skill":"Perception","audience":2},"tray":{"check":[6,5]}}');
INSERT INTO "secrets" VALUES(1456074443980800071,1,1456074443980800016,1456074443980800024,1456074443980800019,1456074443980800019,4,NULL,1456074443980800025,1,1,0,'Perception','','{"check":{"who":"Jacob","skill":"Perception","against":"","verdict":null,"sums":[{"throws":[{"sides":6,"faces":[2,2]}],"terms":[["Wits",4],["Familiar",0]],"total":8}],"ladder":[["Easy 9",{"success":false,"name":"Failure","margin":", failed by 1","severity":1}],["Medium 11",{"success":false,"name":"Failure","margin":", failed by 3","severity":1}],["Hard 13",{"success":false,"name":"Failure","margin":", failed by 5","severity":1}],["Daunting 15",{"success":false,"name":"Failure","margin":", failed by 7","severity":1}]]},"ask":{"skill":"Perception","audience":2},"tray":{"check":[2,2]}}');
INSERT INTO "secrets" VALUES(1456074443980800071,2,1456074443980800016,1456074443980800021,1456074443980800019,1456074443980800019,1,NULL,1456074443980800025,1,1,0,'Perception','','{"check":{"who":"Ruth","skill":"Perception","against":"","verdict":null,"sums":[{"throws":[{"sides":6,"faces":[4,1]}],"terms":[["Wits",2],["Familiar",0]],"total":7}],"ladder":[["Easy 9",{"success":false,"name":"Failure","margin":", failed by 2","severity":1}],["Medium 11",{"success":false,"name":"Failure","margin":", failed by 4","severity":1}],["Hard 13",{"success":false,"name":"Failure","margin":", failed by 6","severity":1}],["Daunting 15",{"success":false,"name":"Failure","margin":", failed by 8","severity":1}]]},"ask":{"skill":"Perception","audience":2},"tray":{"check":[4,1]}}');
INSERT INTO "secrets" VALUES(1456074443980800071,3,1456074443980800016,1456074443980800022,1456074443980800019,1456074443980800019,2,NULL,1456074443980800025,1,0,1,'Perception','','{"check":{"who":"Tomas","skill":"Perception","against":"","verdict":null,"sums":[{"throws":[{"sides":6,"faces":[3,6]}],"terms":[["Wits",4],["Familiar",0]],"total":13}],"ladder":[["Easy 9",{"success":true,"name":"Success"}],["Medium 11",{"success":true,"name":"Success"}],["Hard 13",{"success":true,"name":"Success"}],["Daunting 15",{"success":false,"name":"Failure","margin":", failed by 2","severity":1}]]},"ask":{"skill":"Perception","audience":2},"tray":{"check":[3,6]}}');
INSERT INTO "secrets" VALUES(1456074443980800087,0,1456074443980800016,1456074443980800021,1456074443980800019,1456074443980800019,NULL,NULL,1456074443980800021,0,1,0,'','','{"dice":{"who":"Ruth","notation":"1d20","between":["1d20",""],"runs":[{"throws":[{"sides":20,"faces":[19]}],"total":19}]},"line":"d20 secret"}');
CREATE TABLE tables (
	id INTEGER NOT NULL, 
	owner_id INTEGER NOT NULL, 
	home_id INTEGER NOT NULL, 
	scope TEXT NOT NULL, 
	name TEXT NOT NULL, 
	system TEXT NOT NULL, 
	settings TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES(1456074443980800016,1456074443980800016,1456074443980800019,'server','The Demo','frontier','{"difficulties": "Daunting 15"}');
INSERT INTO "tables" VALUES(1456074443980800044,1456074443980800016,1456074443980800044,'channel','#second in The Demo','fluid','{"skill:starship": "Starship (T) FIN/MEN", "fallback": "on"}');
CREATE INDEX gms_by_user ON gms (user_id);
CREATE INDEX characters_by_owner ON characters (owner_id);
CREATE INDEX characters_by_name ON characters (table_id, deleted, "key");
CREATE INDEX characters_by_table ON characters (table_id, deleted, owner_id);
CREATE INDEX choices_by_character ON choices (character_id);
CREATE INDEX changes_by_batch ON changes (batch);
CREATE INDEX changes_by_former_owner ON changes (was_owner_id);
CREATE INDEX changes_by_table ON changes (table_id, id);
CREATE INDEX changes_by_user ON changes (user_id, table_id, id);
CREATE INDEX changes_by_character ON changes (character_id, id);
CREATE INDEX rolls_by_user ON rolls (user_id, table_id, id, faces);
CREATE INDEX rolls_by_table ON rolls (table_id, id);
CREATE INDEX rolls_by_call ON rolls (call_id) WHERE call_id IS NOT NULL;
CREATE INDEX secrets_waiting ON secrets (table_id, waiting, id, part);
CREATE INDEX secrets_by_roller ON secrets (roller_id, table_id, id);
CREATE INDEX secrets_by_question ON secrets (character_id, skill, id);
CREATE INDEX secrets_by_user ON secrets (user_id, table_id, id);
CREATE INDEX secrets_by_call ON secrets (call_id);
CREATE INDEX secrets_by_table ON secrets (table_id, id, part);
CREATE INDEX calls_by_user ON calls (user_id);
CREATE INDEX drafts_by_user ON drafts (user_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('characters',8);
INSERT INTO "sqlite_sequence" VALUES('changes',17);
COMMIT;
