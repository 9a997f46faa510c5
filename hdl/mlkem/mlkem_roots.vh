// The roots of unity mod q, for filling tables. 17 has order 256.
function [11:0] power_of_17(input integer exponent);
    integer place, power;
    begin
        power = 1;
        for (place = 7; place >= 0; place = place - 1)
            power = power * power * (exponent[place] ? 17 : 1) % 3329;
        power_of_17 = power[11:0];
    end
endfunction

function integer reversed(input integer number, input integer bits);
    integer place;
    begin
        reversed = 0;
        for (place = 0; place < bits; place = place + 1)
            reversed = 2 * reversed + (number >> place) % 2;
    end
endfunction
