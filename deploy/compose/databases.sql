-- Each database has a user of the same name, who can reach no other.
\getenv xokepoint_password DATABASE_PASSWORD
\getenv openfga_password OPENFGA_DATABASE_PASSWORD
CREATE ROLE xokepoint LOGIN PASSWORD :'xokepoint_password';
CREATE ROLE openfga LOGIN PASSWORD :'openfga_password';
CREATE DATABASE xokepoint OWNER xokepoint;
CREATE DATABASE openfga OWNER openfga;
REVOKE ALL ON DATABASE xokepoint, openfga, postgres FROM PUBLIC;
